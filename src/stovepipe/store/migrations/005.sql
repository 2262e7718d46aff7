-- Each of these indexes suits only the statements that it is for. A planner that sees a small table, or has no
-- statistics, could otherwise choose one that reads all of a queue's reverts, breakages or flakes.

DROP INDEX reverts_by_end;

CREATE INDEX landed_reverts ON reverts (queue, ended_at_ms) WHERE state = 'landed';

-- SQLite prefers the primary key to the next three unless they are unique too.

CREATE UNIQUE INDEX open_breakages_by_number ON breakages (queue, number) WHERE closed_as IS NULL;

CREATE UNIQUE INDEX open_reverts ON reverts (queue, number) WHERE ended_at_ms = 0;

DROP INDEX reverts_with_temporary_branches;

CREATE UNIQUE INDEX reverts_with_temporary_branches ON reverts (queue, number) WHERE has_temporary_branch;

-- The next two conditions hold for every row. They keep an index from the statements that do not name the column.

DROP INDEX reverts_by_commit;

CREATE INDEX reverts_by_commit ON reverts (reverted_sha, queue, number) WHERE reverted_sha IS NOT NULL;

DROP INDEX worst_flakes;

CREATE INDEX worst_flakes ON flakes (queue, project, sightings, last_seen_at_ms) WHERE last_request > 0;
