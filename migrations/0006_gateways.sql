CREATE TABLE `gateways` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`token_hash` text NOT NULL,
	`owner` integer,
	`status` text NOT NULL,
	`trusted` integer NOT NULL,
	`approved_address` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`owner`) REFERENCES `accounts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `gateways_token_hash_unique` ON `gateways` (`token_hash`);--> statement-breakpoint
CREATE INDEX `gateways_by_owner` ON `gateways` (`owner`);