CREATE TABLE `accounts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`name_key` text NOT NULL,
	`password_hash` text NOT NULL,
	`protect_code` text,
	`sign_up_id` text,
	`gender` text NOT NULL,
	`region` text NOT NULL,
	`outfit` integer NOT NULL,
	`languages` integer NOT NULL,
	`birthday` integer NOT NULL,
	`intelligence` integer NOT NULL,
	`kindness` integer NOT NULL,
	`looks` integer NOT NULL,
	`shows_birthday` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `accounts_name_unique` ON `accounts` (`name`);--> statement-breakpoint
CREATE UNIQUE INDEX `accounts_sign_up_id_unique` ON `accounts` (`sign_up_id`);--> statement-breakpoint
CREATE INDEX `accounts_by_name_key` ON `accounts` (`name_key`);--> statement-breakpoint
CREATE INDEX `accounts_by_protect_code` ON `accounts` (`protect_code`);--> statement-breakpoint
CREATE INDEX `accounts_showing_birthday` ON `accounts` (`shows_birthday`);--> statement-breakpoint
CREATE TABLE `results` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`player` integer NOT NULL,
	`opponent` integer,
	`game` text NOT NULL,
	`attraction` text NOT NULL,
	`mode` integer NOT NULL,
	`raw_values` text NOT NULL,
	`played_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `results_key_unique` ON `results` (`key`);--> statement-breakpoint
CREATE INDEX `results_by_player` ON `results` (`player`);--> statement-breakpoint
CREATE INDEX `results_by_opponent` ON `results` (`opponent`);--> statement-breakpoint
CREATE INDEX `results_by_time` ON `results` (`played_at`);--> statement-breakpoint
CREATE TABLE `standings` (
	`player` integer NOT NULL,
	`board` text NOT NULL,
	`games` integer NOT NULL,
	`wins` integer NOT NULL,
	`losses` integer NOT NULL,
	`total` integer NOT NULL,
	`sunk` integer NOT NULL,
	`lost` integer NOT NULL,
	`hits` integer NOT NULL,
	`shots` integer NOT NULL,
	`best` integer NOT NULL,
	`merit` integer,
	PRIMARY KEY(`player`, `board`)
);
--> statement-breakpoint
CREATE INDEX `standings_by_merit` ON `standings` (`board`,"merit" desc,`player`);--> statement-breakpoint
CREATE TABLE `planet_status` (
	`planet` text PRIMARY KEY NOT NULL,
	`status` text NOT NULL,
	`updated_at` integer NOT NULL
);
