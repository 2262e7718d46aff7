-- {text} compares bytewise, {clustered} keeps a table's rows in key order, and JSON is kept as text.

CREATE TABLE nodes (
    node {text} PRIMARY KEY,
    definitions {text} NOT NULL,
    expires_at_ms BIGINT NOT NULL
) {clustered};

CREATE TABLE queues (
    queue {text} PRIMARY KEY,
    definition {text} NOT NULL DEFAULT '',
    owner {text} NOT NULL DEFAULT '',
    epoch BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 0,
    state {text} NOT NULL
);

-- One row for the repository (project '') and one for each project.
CREATE TABLE scopes (
    queue {text} NOT NULL,
    project {text} NOT NULL,
    standing {text},
    search {text},
    promotion {text},
    PRIMARY KEY (queue, project)
);

CREATE TABLE requests (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    request_id {text} NOT NULL,
    sha {text} NOT NULL,
    change_uri {text} NOT NULL,
    cause {text} NOT NULL,
    project {text} NOT NULL,
    accepted_at_ms BIGINT NOT NULL CHECK (accepted_at_ms >= 0),
    state_updated_at_ms BIGINT NOT NULL,
    updated_at_ms BIGINT NOT NULL,
    request_state {text} NOT NULL,
    outcome_reason {text} NOT NULL,
    base_uri {text} NOT NULL,
    generation BIGINT NOT NULL,
    cancelled_by {text} NOT NULL,
    PRIMARY KEY (queue, number)
) {clustered};

-- The work queue: a row for each request that has not ended.
CREATE TABLE live_requests (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    plan {text} NOT NULL DEFAULT '{}',
    PRIMARY KEY (queue, number)
);

CREATE TABLE request_log (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    event_id {text} NOT NULL,
    timestamp_ms BIGINT NOT NULL,
    request_state {text},
    event {text},
    outcome_reason {text},
    CHECK ((request_state IS NULL) <> (event IS NULL)),
    PRIMARY KEY (queue, number, timestamp_ms, event_id)
) {clustered};

CREATE TABLE request_uris (
    queue {text} NOT NULL,
    change_uri {text} NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (queue, change_uri, number)
) {clustered};

CREATE TABLE acceptances (
    queue {text} NOT NULL,
    accepted_at_ms BIGINT NOT NULL,
    request_id {text} NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (queue, accepted_at_ms, request_id)
) {clustered};

CREATE TABLE builds (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    position BIGINT NOT NULL,
    project {text} NOT NULL,
    base_sha {text} NOT NULL,
    correlation_key {text} NOT NULL,
    started_at_ms BIGINT NOT NULL,
    finished_at_ms BIGINT NOT NULL,
    result {text} NOT NULL,
    detail {text} NOT NULL,
    handle {text} NOT NULL,
    url {text} NOT NULL,
    log_bytes BIGINT NOT NULL,
    PRIMARY KEY (queue, number, position)
) {clustered};

CREATE TABLE build_logs (
    correlation_key {text} NOT NULL,
    end_offset BIGINT NOT NULL,
    start_offset BIGINT NOT NULL,
    started_at_ms BIGINT NOT NULL,
    data {bytes} NOT NULL,
    PRIMARY KEY (correlation_key, start_offset)
);

CREATE INDEX build_logs_by_age ON build_logs (started_at_ms);

CREATE TABLE facts (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    project {text} NOT NULL,
    degree DOUBLE PRECISION NOT NULL CHECK (degree BETWEEN 0 AND 1),
    flaky BIGINT NOT NULL,
    inherited_from {text} NOT NULL,
    recorded_at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, number, project)
) {clustered};

CREATE TABLE actions (
    queue {text} NOT NULL,
    revision BIGINT NOT NULL,
    action {text} NOT NULL,
    target {text} NOT NULL,
    actor {text} NOT NULL,
    reason {text} NOT NULL,
    at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, revision, target)
) {clustered};

-- Notifications that have yet to be delivered. A queue's ids rise in the order of its transactions.
CREATE TABLE outbox (
    id {serial},
    destination {text} NOT NULL,
    queue {text} NOT NULL,
    at_ms BIGINT NOT NULL,
    notice {text} NOT NULL
);

CREATE INDEX outbox_in_order ON outbox (destination, id);

CREATE INDEX outbox_by_queue ON outbox (destination, queue, id);
