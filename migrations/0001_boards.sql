CREATE TABLE `answers` (
	`questionnaire` integer NOT NULL,
	`player` integer NOT NULL,
	`choice` integer NOT NULL,
	PRIMARY KEY(`questionnaire`, `player`),
	FOREIGN KEY (`questionnaire`) REFERENCES `questionnaires`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`player`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `answers_by_player` ON `answers` (`player`);--> statement-breakpoint
CREATE TABLE `board_files` (
	`name` text PRIMARY KEY NOT NULL,
	`content` blob NOT NULL,
	CONSTRAINT "board_files_are_named_in_capitals" CHECK(name = upper(name))
);
--> statement-breakpoint
CREATE TABLE `news` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`title` text NOT NULL,
	`body` text NOT NULL,
	`translations` text DEFAULT '{}' NOT NULL,
	`published_at` integer DEFAULT (unixepoch() * 1000) NOT NULL
);
--> statement-breakpoint
CREATE INDEX `news_by_time` ON `news` (`published_at`);--> statement-breakpoint
CREATE TABLE `questionnaires` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`question` text NOT NULL,
	`choices` text NOT NULL,
	`translations` text DEFAULT '{}' NOT NULL,
	`is_open` integer DEFAULT true NOT NULL,
	CONSTRAINT "questionnaires_have_two_choices_or_more" CHECK(json_array_length(choices) >= 2)
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
