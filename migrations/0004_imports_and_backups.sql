CREATE TABLE `backup_pieces` (
	`transfer` text NOT NULL,
	`position` integer NOT NULL,
	`table_name` text NOT NULL,
	`created_at` integer NOT NULL,
	`row_list` text NOT NULL,
	PRIMARY KEY(`transfer`, `position`)
);
--> statement-breakpoint
CREATE TABLE `imported` (
	`key` text PRIMARY KEY NOT NULL,
	`player` integer
);
--> statement-breakpoint
CREATE TABLE `restores` (
	`transfer` text PRIMARY KEY NOT NULL,
	`finished_at` integer NOT NULL
);
