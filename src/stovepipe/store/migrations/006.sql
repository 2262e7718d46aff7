-- The sightings of each project's worst flake, so that ranking the projects reads none of their flakes.

ALTER TABLE report_counts ADD COLUMN most_sightings BIGINT NOT NULL DEFAULT 0;

UPDATE report_counts SET most_sightings = (
    SELECT coalesce(max(f.sightings), 0) FROM flakes f
    WHERE f.queue = report_counts.queue AND f.project = report_counts.project
);

-- A search's generation is that of its breakage.

ALTER TABLE searches DROP COLUMN generation;
