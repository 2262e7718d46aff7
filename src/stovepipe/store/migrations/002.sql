-- What format 1 kept as JSON becomes columns and rows. {json} is the type whose parts -> and ->> give, and
-- {members} lists an object's keys and values.

CREATE TEMPORARY TABLE old_queues AS
SELECT queue, definition, owner, epoch, revision, CAST(state AS {json}) AS state FROM queues;

CREATE TEMPORARY TABLE old_scopes AS
SELECT queue, project, CAST(standing AS {json}) AS standing, CAST(search AS {json}) AS search,
    CAST(promotion AS {json}) AS promotion
FROM scopes;

CREATE INDEX old_scopes_by_key ON old_scopes (queue, project);

DROP TABLE queues;

DROP TABLE scopes;

-- A node rewrites its row with each renewal, now in another form.
DELETE FROM nodes;

-- Queues

CREATE TABLE queues (
    queue {text} PRIMARY KEY,
    definition {text} NOT NULL DEFAULT '',
    owner {text} NOT NULL DEFAULT '',
    epoch BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 0,
    last_number BIGINT NOT NULL DEFAULT 0,
    repository {text} NOT NULL DEFAULT '',
    ref {text} NOT NULL DEFAULT '',
    follows_default BOOLEAN NOT NULL DEFAULT FALSE,
    uri_prefix {text} NOT NULL DEFAULT '',
    remote_head {text} NOT NULL DEFAULT '',
    remote_version BIGINT NOT NULL DEFAULT 0,
    fetched_version BIGINT NOT NULL DEFAULT 0,
    reads BIGINT NOT NULL DEFAULT 0,
    read_at_ms BIGINT NOT NULL DEFAULT 0,
    read_problem {text} NOT NULL DEFAULT '',
    fetch_problem {text} NOT NULL DEFAULT '',
    blocks_version BIGINT NOT NULL DEFAULT 0,
    applied_blocks_version BIGINT NOT NULL DEFAULT 0,
    last_revert_number BIGINT NOT NULL DEFAULT 0,
    reverts_needing_work BIGINT NOT NULL DEFAULT 0,
    generation BIGINT NOT NULL DEFAULT 0,
    generation_opener BIGINT NOT NULL DEFAULT 0,
    fetched_sha {text},
    fetched_author {text},
    fetched_subject {text},
    fetched_committed_at_ms BIGINT,
    paused_by {text},
    pause_reason {text},
    paused_at_ms BIGINT,
    CONSTRAINT fetched_after_it_is_read CHECK (fetched_version <= remote_version),
    CONSTRAINT paused_by_someone CHECK ((paused_by IS NULL) = (paused_at_ms IS NULL))
);

-- Format 1 moved a generation's opener into that generation, so none needs naming here.
INSERT INTO queues (
    queue, definition, owner, epoch, revision, last_number, repository, ref, follows_default, uri_prefix,
    remote_head, remote_version, fetched_version, reads, read_at_ms, read_problem, fetch_problem, generation,
    fetched_sha, fetched_author, fetched_subject, fetched_committed_at_ms, paused_by, pause_reason, paused_at_ms
)
SELECT queue, definition, owner, epoch, revision,
    CAST(state ->> 'last_number' AS BIGINT), state ->> 'repository', state ->> 'ref', TRUE, state ->> 'uri_prefix',
    state ->> 'head', CAST(state ->> 'head_version' AS BIGINT), CAST(state ->> 'tip_version' AS BIGINT),
    CAST(state ->> 'reads' AS BIGINT), CAST(state ->> 'read_at_ms' AS BIGINT),
    state ->> 'read_problem', state ->> 'fetch_problem', CAST(state ->> 'generation' AS BIGINT),
    state -> 'tip' ->> 'sha', state -> 'tip' ->> 'author', state -> 'tip' ->> 'subject',
    CAST(state -> 'tip' ->> 'committed_at_ms' AS BIGINT),
    state -> 'pause' ->> 'actor', state -> 'pause' ->> 'reason', CAST(state -> 'pause' ->> 'at_ms' AS BIGINT)
FROM old_queues;

-- What is failing in a queue. The source is a part of its loop, or a destination for notifications.
CREATE TABLE problems (
    queue {text} NOT NULL,
    source {text} NOT NULL,
    cause {text} NOT NULL,
    PRIMARY KEY (queue, source)
);

INSERT INTO problems (queue, source, cause)
SELECT q.queue, m.key, m.value FROM old_queues q CROSS JOIN {members}(q.state -> 'undelivered') m;

-- How many notifications were dropped since each destination last took one.
CREATE TABLE dropped_notifications (
    queue {text} NOT NULL,
    destination {text} NOT NULL,
    dropped BIGINT NOT NULL,
    PRIMARY KEY (queue, destination)
);

INSERT INTO dropped_notifications (queue, destination, dropped)
SELECT q.queue, m.key, CAST(m.value AS BIGINT) FROM old_queues q CROSS JOIN {members}(q.state -> 'dropped') m;

-- Requests and builds

ALTER TABLE requests ADD CONSTRAINT known_cause CHECK (cause IN ('head', 'revalidation', 'search', 'revert', 'report'));

ALTER TABLE requests ADD CONSTRAINT known_state CHECK (
    request_state IN ('accepted', 'processing', 'superseded', 'succeeded', 'failed', 'cancelled')
);

ALTER TABLE requests ADD CONSTRAINT ends_with_a_reason CHECK (
    (request_state IN ('accepted', 'processing')) = (outcome_reason = '')
);

ALTER TABLE builds ADD CONSTRAINT known_result CHECK (
    result IN ('', 'passed', 'failed', 'timed_out', 'cancelled', 'untestable', 'error', 'abandoned')
);

ALTER TABLE builds ADD COLUMN resumes BIGINT NOT NULL DEFAULT 0;

-- What a processing request has yet to settle by building. A row goes once its project has an outcome.
CREATE TABLE open_steps (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    position BIGINT NOT NULL,
    project {text} NOT NULL,
    base_sha {text} NOT NULL,
    base_request BIGINT NOT NULL,
    failures BIGINT NOT NULL DEFAULT 0,
    errors BIGINT NOT NULL DEFAULT 0,
    newest_build BIGINT NOT NULL DEFAULT 0,
    reason {text} NOT NULL DEFAULT '',
    PRIMARY KEY (queue, number, position)
) {clustered};

-- The projects that a processing request will plan once another has built them.
CREATE TABLE deferred_steps (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    project {text} NOT NULL,
    waits_for BIGINT NOT NULL,
    PRIMARY KEY (queue, number, project)
) {clustered};

ALTER TABLE builds ADD COLUMN reason {text} NOT NULL DEFAULT '';

ALTER TABLE requests ADD COLUMN force_full BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE requests ADD COLUMN project_count BIGINT NOT NULL DEFAULT 0;

CREATE TEMPORARY TABLE old_steps AS
SELECT w.queue, w.number, m.key AS project, CAST(m.value AS {json}) ->> 0 AS base_sha,
    coalesce((
        SELECT max(b.position) FROM builds b WHERE b.queue = w.queue AND b.number = w.number AND b.project = m.key
    ), 0) AS newest_build
FROM live_requests w CROSS JOIN {members}(CAST(w.plan AS {json})) m
WHERE NOT EXISTS (SELECT 1 FROM facts f WHERE f.queue = w.queue AND f.number = w.number AND f.project = m.key);

INSERT INTO open_steps (queue, number, position, project, base_sha, base_request, failures, errors, newest_build)
SELECT s.queue, s.number,
    row_number() OVER (PARTITION BY s.queue, s.number ORDER BY s.newest_build = 0, s.newest_build, s.project),
    s.project, s.base_sha, 0,
    (
        SELECT count(*) FROM builds b WHERE b.queue = s.queue AND b.number = s.number AND b.project = s.project
        AND b.position < s.newest_build AND b.result IN ('failed', 'timed_out')
    ),
    (
        SELECT count(*) FROM builds b WHERE b.queue = s.queue AND b.number = s.number AND b.project = s.project
        AND b.position < s.newest_build AND b.result = 'error'
    ),
    s.newest_build
FROM old_steps s;

ALTER TABLE live_requests DROP COLUMN plan;

ALTER TABLE live_requests ADD COLUMN remote_version BIGINT NOT NULL DEFAULT 0;

-- Facts

ALTER TABLE facts ADD COLUMN base_request BIGINT NOT NULL DEFAULT 0;

ALTER TABLE facts ADD COLUMN built_sha {text} NOT NULL DEFAULT '';

ALTER TABLE facts ADD COLUMN built_at_ms BIGINT NOT NULL DEFAULT 0;

-- From here on, rows are looked up by subqueries on whole keys. Where PostgreSQL lacks statistics, as it does after a
-- restore, it would run a join by reading all of a queue's rows for each row.
CREATE TEMPORARY TABLE old_bases AS
SELECT queue, number, project, (
    SELECT substr(r.change_uri, 1, length(r.change_uri) - length(r.sha)) || b.base_sha
    FROM requests r WHERE r.queue = b.queue AND r.number = b.number
) AS base_uri
FROM (
    SELECT queue, number, project, inherited_from AS base_sha FROM facts WHERE inherited_from <> ''
    UNION ALL
    SELECT queue, number, project, base_sha FROM builds WHERE result = 'passed' AND base_sha <> ''
) b;

CREATE INDEX old_bases_by_key ON old_bases (queue, number, project);

-- Format 1 named a base by its commit alone. Its green is the newest that the commit had at the time.
UPDATE facts SET base_request = coalesce((
    SELECT max(u.number) FROM request_uris u
    WHERE u.queue = facts.queue
    AND u.change_uri = (
        SELECT max(b.base_uri) FROM old_bases b
        WHERE b.queue = facts.queue AND b.number = facts.number AND b.project = facts.project
    )
    AND (
        SELECT g.degree = 0 AND g.recorded_at_ms <= facts.recorded_at_ms FROM facts g
        WHERE g.queue = u.queue AND g.number = u.number AND g.project = facts.project
    )
), 0)
WHERE (
    SELECT count(*) FROM old_bases b
    WHERE b.queue = facts.queue AND b.number = facts.number AND b.project = facts.project
) > 0;

DROP TABLE old_bases;

CREATE INDEX facts_by_base ON facts (queue, base_request, project) WHERE base_request > 0;

-- The commits that a request inherited greens across, from each base.
CREATE TABLE crossings (
    queue {text} NOT NULL,
    sha {text} NOT NULL,
    number BIGINT NOT NULL,
    base_sha {text} NOT NULL,
    PRIMARY KEY (queue, sha, number, base_sha)
) {clustered};

-- Greens that no longer count. The facts themselves never change.
CREATE TABLE withdrawals (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    project {text} NOT NULL,
    reason {text} NOT NULL,
    PRIMARY KEY (queue, number, project)
) {clustered};

-- A broken project counts against the repository too. A failed probe that recorded no fact has the number 0.
CREATE TEMPORARY TABLE old_failures AS
SELECT queue, project, fact_number,
    (SELECT r.change_uri FROM requests r WHERE r.queue = f.queue AND r.number = f.number) AS change_uri
FROM (
    SELECT queue, number, project, number AS fact_number FROM facts WHERE degree > 0
    UNION
    SELECT queue, number, '', number FROM facts WHERE degree > 0
    UNION
    SELECT queue, number, project, 0 FROM builds b
    WHERE result IN ('failed', 'timed_out')
    AND (SELECT r.cause FROM requests r WHERE r.queue = b.queue AND r.number = b.number) = 'search'
) f;

CREATE INDEX old_failures_by_commit ON old_failures (queue, change_uri, project);

-- These are the greens that a later request found broken, those that were inherited at a commit where a build failed,
-- all that rested on them, and the repository's with each.
INSERT INTO withdrawals (queue, number, project, reason)
WITH RECURSIVE fallen (queue, number, project) AS (
    SELECT g.queue, g.number, g.project FROM facts g
    WHERE g.degree = 0 AND (
        SELECT count(*) FROM old_failures f
        WHERE f.queue = g.queue AND f.project = g.project
        AND f.change_uri = (SELECT r.change_uri FROM requests r WHERE r.queue = g.queue AND r.number = g.number)
        AND (f.fact_number > g.number OR g.inherited_from <> '')
    ) > 0
    UNION
    SELECT g.queue, g.number, g.project FROM fallen f
    CROSS JOIN facts g
    WHERE g.queue = f.queue AND g.base_request = f.number AND g.project = f.project AND g.base_request > 0
)
SELECT queue, number, project, 'it failed when it was built again, or rested on a green that did' FROM (
    SELECT queue, number, project FROM fallen
    UNION
    SELECT queue, number, '' FROM fallen
) every_one;

DROP TABLE old_failures;

-- Standings and promotions have one row for the repository (project '') and one for each project.

CREATE TABLE standings (
    queue {text} NOT NULL,
    project {text} NOT NULL,
    green_sha {text},
    green_author {text},
    green_subject {text},
    green_committed_at_ms BIGINT,
    green_number BIGINT,
    green_generation BIGINT,
    green_cause {text},
    green_at_ms BIGINT,
    green_built_sha {text},
    green_built_at_ms BIGINT,
    broken_sha {text},
    broken_author {text},
    broken_subject {text},
    broken_committed_at_ms BIGINT,
    broken_number BIGINT,
    broken_generation BIGINT,
    broken_cause {text},
    broken_at_ms BIGINT,
    broken_built_sha {text},
    broken_built_at_ms BIGINT,
    fallback_sha {text},
    fallback_author {text},
    fallback_subject {text},
    fallback_committed_at_ms BIGINT,
    fallback_number BIGINT,
    fallback_generation BIGINT,
    fallback_cause {text},
    fallback_at_ms BIGINT,
    fallback_built_sha {text},
    fallback_built_at_ms BIGINT,
    blocked_by {text} NOT NULL DEFAULT '',
    withdrawn {text} NOT NULL,
    newest_generation_with_a_green BIGINT NOT NULL,
    lag_commits BIGINT NOT NULL,
    behind_since_ms BIGINT NOT NULL,
    red BOOLEAN NOT NULL,
    stalled BOOLEAN NOT NULL,
    CONSTRAINT green_has_a_request CHECK ((green_sha IS NULL) = (green_number IS NULL)),
    CONSTRAINT falls_back_for_a_block CHECK (fallback_sha IS NULL OR blocked_by <> ''),
    CONSTRAINT broken_has_a_request CHECK ((broken_sha IS NULL) = (broken_number IS NULL)),
    PRIMARY KEY (queue, project)
);

CREATE INDEX broken_standings ON standings (queue) WHERE broken_sha IS NOT NULL;

INSERT INTO standings (
    queue, project,
    green_sha, green_author, green_subject, green_committed_at_ms,
    green_number, green_generation, green_cause, green_at_ms, green_built_sha, green_built_at_ms,
    broken_sha, broken_author, broken_subject, broken_committed_at_ms,
    broken_number, broken_generation, broken_cause, broken_at_ms, broken_built_sha, broken_built_at_ms,
    withdrawn, newest_generation_with_a_green, lag_commits, behind_since_ms, red, stalled
)
SELECT queue, project,
    green -> 'commit' ->> 'sha', green -> 'commit' ->> 'author', green -> 'commit' ->> 'subject',
    CAST(green -> 'commit' ->> 'committed_at_ms' AS BIGINT),
    CAST(green ->> 'number' AS BIGINT), CAST(green ->> 'generation' AS BIGINT), green ->> 'cause',
    CAST(green ->> 'at_ms' AS BIGINT), green -> 'commit' ->> 'sha', CAST(green ->> 'at_ms' AS BIGINT),
    broken -> 'commit' ->> 'sha', broken -> 'commit' ->> 'author', broken -> 'commit' ->> 'subject',
    CAST(broken -> 'commit' ->> 'committed_at_ms' AS BIGINT),
    CAST(broken ->> 'number' AS BIGINT), CAST(broken ->> 'generation' AS BIGINT), broken ->> 'cause',
    CAST(broken ->> 'at_ms' AS BIGINT), broken -> 'commit' ->> 'sha', CAST(broken ->> 'at_ms' AS BIGINT),
    coalesce(withdrawal, standing ->> 'withdrawn'), CAST(standing ->> 'green_generation' AS BIGINT),
    CAST(standing ->> 'lag_commits' AS BIGINT), CAST(standing ->> 'behind_since_ms' AS BIGINT),
    standing -> 'red' = 'true', standing -> 'stalled' = 'true'
FROM (
    SELECT s.queue, s.project, s.standing, w.reason AS withdrawal, s.standing -> 'broken' AS broken,
        CASE WHEN w.reason IS NULL THEN s.standing -> 'last_green' END AS green
    FROM old_scopes s LEFT JOIN withdrawals w ON w.queue = s.queue AND w.project = s.project
        AND w.number = CAST(s.standing -> 'last_green' ->> 'number' AS BIGINT)
    WHERE s.standing IS NOT NULL
) marks;

CREATE TABLE promotions (
    queue {text} NOT NULL,
    project {text} NOT NULL,
    ref {text} NOT NULL,
    sha {text} NOT NULL,
    problem {text} NOT NULL,
    behind_since_ms BIGINT NOT NULL,
    stalled BOOLEAN NOT NULL,
    PRIMARY KEY (queue, project)
);

INSERT INTO promotions (queue, project, ref, sha, problem, behind_since_ms, stalled)
SELECT queue, project, promotion ->> 'ref', promotion ->> 'sha', promotion ->> 'problem',
    CAST(promotion ->> 'behind_since_ms' AS BIGINT), promotion -> 'stalled' = 'true'
FROM old_scopes WHERE promotion IS NOT NULL;

-- Searches, breakages and tests

ALTER TABLE requests ADD COLUMN probe_kind {text} NOT NULL DEFAULT '';

UPDATE requests SET probe_kind = 'project' WHERE cause = 'search';

ALTER TABLE requests ADD CONSTRAINT known_probe_kind CHECK (
    probe_kind IN ('', 'tests', 'project', 'parent') AND (probe_kind = '') = (cause <> 'search')
);

ALTER TABLE builds ADD COLUMN selected_tests BIGINT NOT NULL DEFAULT 0;

ALTER TABLE builds ADD COLUMN test_count BIGINT NOT NULL DEFAULT 0;

ALTER TABLE builds ADD COLUMN failed_count BIGINT NOT NULL DEFAULT 0;

ALTER TABLE builds ADD COLUMN only_known_flakes BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE builds ADD COLUMN report_problem {text} NOT NULL DEFAULT '';

CREATE INDEX builds_by_project ON builds (queue, number, project, position) WHERE project <> '';

CREATE TABLE test_results (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    position BIGINT NOT NULL,
    passed BOOLEAN NOT NULL,
    place BIGINT NOT NULL,
    classname {text} NOT NULL,
    name {text} NOT NULL,
    message {text} NOT NULL,
    PRIMARY KEY (queue, number, position, passed, place)
);

CREATE TABLE flakes (
    queue {text} NOT NULL,
    project {text} NOT NULL,
    test_key {text} NOT NULL,
    classname {text} NOT NULL,
    name {text} NOT NULL,
    sightings BIGINT NOT NULL,
    last_sha {text} NOT NULL,
    last_request BIGINT NOT NULL,
    last_seen_at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, project, test_key)
);

CREATE INDEX worst_flakes ON flakes (queue, project, sightings, last_seen_at_ms);

-- For each project, how many whole builds have had reports, and how many of its tests are flaky.
CREATE TABLE report_counts (
    queue {text} NOT NULL,
    project {text} NOT NULL,
    builds BIGINT NOT NULL,
    flaky_tests BIGINT NOT NULL,
    PRIMARY KEY (queue, project)
);

-- Tests that have failed alike so far share a row. With no tests, it is a failure of the project that none explains.
CREATE TABLE breakages (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    project {text} NOT NULL,
    request_number BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    opened_at_ms BIGINT NOT NULL,
    test_count BIGINT NOT NULL,
    sha {text} NOT NULL,
    author {text} NOT NULL,
    subject {text} NOT NULL,
    committed_at_ms BIGINT NOT NULL,
    culprit_at_ms BIGINT NOT NULL,
    closed_at_ms BIGINT NOT NULL,
    closed_as {text},
    fixed_by {text} NOT NULL,
    CONSTRAINT known_closing CHECK (closed_as IN ('fixed', 'left_branch', 'outdated', 'reverted')),
    PRIMARY KEY (queue, number)
);

CREATE INDEX open_breakages ON breakages (queue, project) WHERE closed_as IS NULL;

CREATE TABLE breakage_tests (
    queue {text} NOT NULL,
    breakage BIGINT NOT NULL,
    place BIGINT NOT NULL,
    classname {text} NOT NULL,
    name {text} NOT NULL,
    message {text} NOT NULL,
    PRIMARY KEY (queue, breakage, place)
);

CREATE TABLE searches (
    queue {text} NOT NULL,
    breakage BIGINT NOT NULL,
    number BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    try_first BIGINT,
    probe_number BIGINT NOT NULL,
    probe_place BIGINT NOT NULL,
    finding {text},
    remark {text} NOT NULL DEFAULT '',
    mode {text} NOT NULL DEFAULT 'whole',
    repeat_whole BOOLEAN NOT NULL DEFAULT FALSE,
    reverted {text} NOT NULL DEFAULT '',
    CONSTRAINT known_finding CHECK (finding IN ('culprit', 'flaky', 'environment', 'range', 'cancelled')),
    CONSTRAINT known_mode CHECK (mode IN ('selected', 'whole', 'company')),
    PRIMARY KEY (queue, breakage)
);

CREATE TABLE search_commits (
    queue {text} NOT NULL,
    breakage BIGINT NOT NULL,
    place BIGINT NOT NULL,
    sha {text} NOT NULL,
    author {text} NOT NULL,
    subject {text} NOT NULL,
    committed_at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, breakage, place)
) {clustered};

CREATE TABLE search_trials (
    queue {text} NOT NULL,
    breakage BIGINT NOT NULL,
    position BIGINT NOT NULL,
    place BIGINT NOT NULL,
    result {text} NOT NULL,
    number BIGINT NOT NULL,
    CONSTRAINT known_trial_result CHECK (result IN ('passed', 'failed', 'untestable')),
    PRIMARY KEY (queue, breakage, position)
) {clustered};

-- Each search of format 1 becomes a breakage of its project.
CREATE TEMPORARY TABLE old_searches AS
SELECT queue, project, search, row_number() OVER (PARTITION BY queue ORDER BY project) AS breakage
FROM old_scopes WHERE search IS NOT NULL;

CREATE INDEX old_searches_by_key ON old_searches (queue, project);

INSERT INTO searches (queue, breakage, number, generation, try_first, probe_number, probe_place, finding)
SELECT queue, breakage, CAST(search ->> 'number' AS BIGINT), CAST(search ->> 'generation' AS BIGINT),
    CAST(search ->> 'try_first' AS BIGINT), CAST(search ->> 'probe_number' AS BIGINT),
    CAST(search ->> 'probe_place' AS BIGINT), search ->> 'finding'
FROM old_searches;

-- The two databases share no way to list an array's items, so this counts through them.
CREATE TEMPORARY TABLE old_items AS
WITH RECURSIVE places (queue, project, list, place) AS (
    SELECT s.queue, s.project, lists.name, 0
    FROM old_scopes s CROSS JOIN (SELECT CAST('line' AS TEXT) AS name UNION ALL SELECT 'trials') lists
    WHERE s.search -> lists.name -> 0 IS NOT NULL
    UNION ALL
    SELECT p.queue, p.project, p.list, p.place + 1
    FROM places p JOIN old_scopes s ON s.queue = p.queue AND s.project = p.project
    WHERE s.search -> p.list -> (p.place + 1) IS NOT NULL
)
SELECT p.queue, s.breakage, p.list, p.place, s.search -> p.list -> p.place AS item
FROM places p JOIN old_searches s ON s.queue = p.queue AND s.project = p.project;

INSERT INTO search_commits (queue, breakage, place, sha, author, subject, committed_at_ms)
SELECT queue, breakage, place, item ->> 'sha', item ->> 'author', item ->> 'subject',
    CAST(item ->> 'committed_at_ms' AS BIGINT)
FROM old_items WHERE list = 'line';

INSERT INTO search_trials (queue, breakage, position, place, result, number)
SELECT queue, breakage, place, CAST(item ->> 0 AS BIGINT), item ->> 1, CAST(item ->> 2 AS BIGINT)
FROM old_items WHERE list = 'trials';

INSERT INTO breakages (
    queue, number, project, request_number, generation, opened_at_ms, test_count,
    sha, author, subject, committed_at_ms, culprit_at_ms, closed_at_ms, fixed_by
)
SELECT o.queue, o.breakage, o.project, s.number, s.generation, r.state_updated_at_ms, 0,
    c.sha, c.author, c.subject, c.committed_at_ms,
    CASE WHEN s.finding = 'culprit' THEN p.state_updated_at_ms ELSE 0 END, 0, ''
FROM old_searches o
JOIN searches s ON s.queue = o.queue AND s.breakage = o.breakage
JOIN requests r ON r.queue = o.queue AND r.number = s.number
JOIN search_commits c ON c.queue = o.queue AND c.breakage = o.breakage AND c.sha = r.sha
LEFT JOIN requests p ON p.queue = o.queue AND p.number = s.probe_number;

-- Blocks, pauses of one project, and reverts

CREATE TABLE blocks (
    queue {text} NOT NULL,
    sha {text} NOT NULL,
    project {text} NOT NULL,
    author {text} NOT NULL,
    subject {text} NOT NULL,
    committed_at_ms BIGINT NOT NULL,
    actor {text} NOT NULL,
    reason {text} NOT NULL,
    at_ms BIGINT NOT NULL,
    fixed_by {text} NOT NULL,
    PRIMARY KEY (queue, sha, project)
);

CREATE TABLE project_pauses (
    queue {text} NOT NULL,
    project {text} NOT NULL,
    actor {text} NOT NULL,
    reason {text} NOT NULL,
    at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, project)
);

ALTER TABLE requests ADD COLUMN onto {text} NOT NULL DEFAULT '';

ALTER TABLE requests ADD COLUMN reverted {text} NOT NULL DEFAULT '';

CREATE TABLE reverts (
    queue {text} NOT NULL,
    number BIGINT NOT NULL,
    reverted_sha {text} NOT NULL,
    author {text} NOT NULL,
    subject {text} NOT NULL,
    committed_at_ms BIGINT NOT NULL,
    mode {text} NOT NULL,
    actor {text} NOT NULL,
    reason {text} NOT NULL,
    asked_at_ms BIGINT NOT NULL,
    state {text} NOT NULL,
    detail {text} NOT NULL,
    onto {text} NOT NULL,
    sha {text} NOT NULL,
    request_number BIGINT NOT NULL,
    first_request_number BIGINT NOT NULL,
    restarts BIGINT NOT NULL,
    pull_request_url {text} NOT NULL,
    ended_at_ms BIGINT NOT NULL,
    branch_suffix {text} NOT NULL,
    has_temporary_branch BOOLEAN NOT NULL,
    CONSTRAINT known_revert_mode CHECK (mode IN ('branch', 'pull_request', 'land')),
    CONSTRAINT known_revert_state CHECK (state IN (
        'wanted', 'building', 'publishing', 'landing',
        'pushed', 'pull_request', 'landed', 'conflict', 'no_help', 'refused', 'needless', 'cancelled'
    )),
    PRIMARY KEY (queue, number)
);

CREATE INDEX reverts_by_commit ON reverts (reverted_sha, queue, number);

CREATE INDEX reverts_by_end ON reverts (queue, ended_at_ms);

CREATE INDEX reverts_with_temporary_branches ON reverts (queue) WHERE has_temporary_branch;

CREATE UNIQUE INDEX one_open_revert_of_a_commit ON reverts (queue, reverted_sha) WHERE ended_at_ms = 0;

-- Results from a team's own CI

ALTER TABLE requests ADD COLUMN is_reported BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE reported_runs (
    queue {text} NOT NULL,
    sha {text} NOT NULL,
    project {text} NOT NULL,
    number BIGINT NOT NULL,
    run {text} NOT NULL,
    passed BOOLEAN NOT NULL,
    generation BIGINT NOT NULL,
    PRIMARY KEY (queue, sha, project, number)
) {clustered};

DROP TABLE old_searches;

DROP TABLE old_items;

DROP TABLE old_steps;

DROP TABLE old_scopes;

DROP TABLE old_queues;
