CREATE TABLE `play_hours` (
	`hour` integer PRIMARY KEY NOT NULL,
	`results` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `rations` (
	`key` text PRIMARY KEY NOT NULL,
	`used` integer NOT NULL,
	`renews_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `rations_by_renewal` ON `rations` (`renews_at`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`hash` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`subject` integer NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `tokens_by_subject` ON `tokens` (`kind`,`subject`);--> statement-breakpoint
CREATE INDEX `tokens_by_expiry` ON `tokens` (`expires_at`);--> statement-breakpoint
-- 1970 began on a Thursday, 72 hours into its week.
CREATE TRIGGER `play_hours_count_result` AFTER INSERT ON `results` BEGIN
	INSERT INTO `play_hours` VALUES ((CAST(NEW.`played_at` / 3600000 AS integer) + 72) % 168, 1)
	ON CONFLICT (`hour`) DO UPDATE SET `results` = `results` + 1;
END;
--> statement-breakpoint
CREATE TRIGGER `play_hours_forget_result` AFTER DELETE ON `results` BEGIN
	UPDATE `play_hours` SET `results` = `results` - 1
	WHERE `hour` = (CAST(OLD.`played_at` / 3600000 AS integer) + 72) % 168;
END;
--> statement-breakpoint
INSERT INTO `play_hours`
SELECT (CAST(`played_at` / 3600000 AS integer) + 72) % 168, count(*) FROM `results` GROUP BY 1;
