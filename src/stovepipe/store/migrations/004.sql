-- What a queue with `github_results` must remember, and how many webhooks have asked it to read.
CREATE TABLE github_readings (
    queue {text} PRIMARY KEY,
    prompts BIGINT NOT NULL DEFAULT 0,
    memory {text} NOT NULL DEFAULT '{}'
);

-- The builds whose runs may be alive on a CI system, each with the runner's settings at the time.
CREATE TABLE remote_runs (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    position BIGINT NOT NULL,
    runner {text} NOT NULL,
    PRIMARY KEY (queue, number, position)
) {clustered};
