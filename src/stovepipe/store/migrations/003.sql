-- The definition of each table whose `branch` is a pattern, from the server that started or reloaded last.
CREATE TABLE branch_patterns (
    name {text} PRIMARY KEY,
    definition {text} NOT NULL
);
