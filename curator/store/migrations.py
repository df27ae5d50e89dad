"""The schema, as numbered steps. Append to the list; a released step never changes."""

MIGRATIONS: list[str] = [
    """
    CREATE TABLE projects (
        id INTEGER PRIMARY KEY AUTOINCREMENT, root TEXT NOT NULL UNIQUE, first_commit TEXT, birthmark TEXT
    );

    CREATE TABLE sessions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        host TEXT NOT NULL, native_id TEXT NOT NULL, started REAL, updated REAL, branch TEXT,
        prompts INTEGER, commands INTEGER, failed_commands INTEGER, knowledge TEXT, score TEXT, area TEXT,
        evaluated REAL, checkout TEXT, may_replay INTEGER, hooked REAL, ended REAL, transcript TEXT, stamp TEXT,
        conversation TEXT, stand_ins INTEGER, questions INTEGER, expired_until REAL, detector INTEGER, drafted REAL,
        files TEXT, skills TEXT, semantic TEXT, imported_outcomes TEXT, cursor TEXT,
        UNIQUE (native_id, host)
    );
    CREATE INDEX sessions_by_time ON sessions (project, updated);
    CREATE INDEX sessions_by_checkout ON sessions (project, checkout, updated);
    CREATE INDEX sessions_by_hook ON sessions (hooked) WHERE hooked > 0;
    CREATE INDEX sessions_by_transcript ON sessions (transcript);
    CREATE INDEX sessions_by_detector ON sessions (detector);

    CREATE TABLE events (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        kind TEXT, key TEXT, time REAL, text TEXT, output TEXT, exit_code INTEGER, cwd TEXT, marks TEXT,
        origin TEXT, expires REAL, swept INTEGER NOT NULL DEFAULT 0,
        UNIQUE (session, key)
    );
    CREATE INDEX events_in_order ON events (session);
    CREATE INDEX prompts_in_order ON events (session) WHERE kind = 'prompt';
    CREATE INDEX events_by_expiry ON events (expires);

    CREATE TABLE proposals (
        id TEXT PRIMARY KEY, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        kind TEXT, status TEXT, text TEXT, wording TEXT, key TEXT, worded_by TEXT, draft TEXT, action TEXT,
        target TEXT, section TEXT, replaces TEXT, paths TEXT, skills TEXT, audience TEXT, category TEXT, note TEXT,
        strength INTEGER, sessions INTEGER, repeats INTEGER, first_seen REAL, last_seen REAL, lead_session INTEGER,
        score TEXT, cues TEXT, parent TEXT, covered_since REAL, was_queued INTEGER, repeats_at_rejection INTEGER,
        revived INTEGER, confirmed INTEGER, batched INTEGER
    );
    CREATE INDEX proposals_by_status ON proposals (status, project);
    CREATE INDEX proposals_by_key ON proposals (project, key);
    CREATE INDEX proposals_by_parent ON proposals (parent);

    CREATE TABLE terms (
        id INTEGER PRIMARY KEY, project INTEGER NOT NULL, term TEXT NOT NULL,
        proposal TEXT NOT NULL REFERENCES proposals ON DELETE CASCADE,
        UNIQUE (proposal, term)
    );
    CREATE INDEX terms_by_term ON terms (project, term);

    CREATE TABLE evidence (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        proposal TEXT NOT NULL REFERENCES proposals ON DELETE CASCADE, first_proposal TEXT,
        kind TEXT, strength INTEGER, event_key TEXT, time REAL, origin TEXT, ingested REAL,
        rule TEXT, quote TEXT, before TEXT, error TEXT, features TEXT, paths TEXT, audience TEXT
    );
    CREATE INDEX evidence_by_session ON evidence (session);
    CREATE INDEX evidence_by_proposal ON evidence (proposal);
    CREATE INDEX evidence_by_event ON evidence (event_key);
    CREATE INDEX evidence_by_origin ON evidence (origin);

    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        proposal TEXT NOT NULL REFERENCES proposals ON DELETE CASCADE,
        action TEXT, time REAL, text TEXT, reason TEXT, target TEXT, checkout TEXT, features TEXT, prior REAL,
        automatic INTEGER, acknowledged INTEGER, state TEXT, journal TEXT, reversal TEXT, batch TEXT, git_state TEXT
    );
    CREATE INDEX decisions_by_proposal ON decisions (proposal);
    CREATE INDEX decisions_by_state ON decisions (state, project);

    CREATE TABLE learnings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER REFERENCES projects ON DELETE CASCADE,
        category TEXT, text TEXT, source TEXT, created REAL, last_seen REAL, ingested REAL, pinned INTEGER,
        hits INTEGER, last_session INTEGER, proposal TEXT, key TEXT, hidden INTEGER
    );
    CREATE INDEX learnings_by_project ON learnings (project);
    CREATE INDEX learnings_by_key ON learnings (key);
    CREATE INDEX learnings_by_proposal ON learnings (proposal);

    CREATE TABLE failures (
        id INTEGER PRIMARY KEY, project INTEGER REFERENCES projects ON DELETE CASCADE,
        session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        key TEXT, subject TEXT, kind TEXT, event TEXT, command TEXT, time REAL, ingested REAL, fix TEXT
    );
    CREATE INDEX failures_by_subject ON failures (project, subject);
    CREATE INDEX failures_by_session ON failures (session);
    CREATE INDEX failures_by_event ON failures (event);

    CREATE TABLE drafts (
        id INTEGER PRIMARY KEY, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        time REAL, background INTEGER, prompt_hash TEXT, reply TEXT
    );
    CREATE INDEX drafts_by_prompt ON drafts (prompt_hash);

    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    "ALTER TABLE proposals ADD COLUMN covered_on TEXT NOT NULL DEFAULT ''",
    """
    ALTER TABLE sessions ADD COLUMN replies INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE sessions ADD COLUMN is_drafting INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE sessions ADD COLUMN read_activity INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE sessions ADD COLUMN read_replies INTEGER NOT NULL DEFAULT -1;
    ALTER TABLE sessions ADD COLUMN failed_reads INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE sessions ADD COLUMN read_until REAL NOT NULL DEFAULT 0;

    CREATE TABLE lines_read (
        session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE, identity TEXT NOT NULL, origin TEXT NOT NULL,
        PRIMARY KEY (session, identity)
    ) WITHOUT ROWID;
    CREATE INDEX lines_by_identity ON lines_read (identity);
    CREATE INDEX lines_by_origin ON lines_read (origin);

    ALTER TABLE evidence ADD COLUMN exchange TEXT NOT NULL DEFAULT '[]';

    ALTER TABLE proposals ADD COLUMN confidence TEXT NOT NULL DEFAULT '';
    ALTER TABLE proposals ADD COLUMN drafted REAL NOT NULL DEFAULT 0;
    ALTER TABLE proposals ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE proposals ADD COLUMN touched INTEGER NOT NULL DEFAULT 0;
    UPDATE proposals SET touched = 1 WHERE target != '' OR section != '' OR status = 'pending' AND audience NOT IN
        (SELECT audience FROM evidence WHERE proposal = proposals.id);

    CREATE TABLE drafter_calls (
        id INTEGER PRIMARY KEY, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        time REAL, background INTEGER, run TEXT, tokens INTEGER, dollars REAL, sessions INTEGER, lessons INTEGER,
        ended REAL, failure TEXT, retry_at REAL
    );
    CREATE INDEX drafter_calls_by_time ON drafter_calls (time);
    INSERT INTO drafter_calls SELECT id, project, time, background, '', 0, 0, 0, 0, time, '', 0 FROM drafts;
    DROP TABLE drafts
    """,
    # A bad config made format 2 mark a transcript as read though its cursor had not moved. And nothing is kept that is
    # dated in the future.
    """
    CREATE INDEX failures_by_key ON failures (key, project, time);
    CREATE INDEX fixes_by_key ON failures (key, project, time) WHERE fix != '';
    CREATE INDEX evidence_by_strength ON evidence (
        proposal, kind IN ('manual', 'discovery'), exchange = '[]', strength DESC,
        exchange != '[]' AND kind != 'instruction', time
    );

    CREATE INDEX sessions_to_read_again ON sessions (started) WHERE stamp = 'again';
    UPDATE sessions SET stamp = 'again'
        WHERE hooked > 0 AND coalesce(json_extract(cursor, '$.offset'), 0) < CAST(stamp AS INTEGER);

    CREATE TEMP TABLE moment AS SELECT now, now + 600 AS soon FROM (SELECT 0.0 + strftime('%s', 'now') AS now);
    UPDATE sessions SET started = min(started, (SELECT now FROM moment)), updated = (SELECT now FROM moment)
        WHERE updated > (SELECT soon FROM moment);
    UPDATE events SET time = (SELECT now FROM moment), expires = expires - time + (SELECT now FROM moment)
        WHERE time > (SELECT soon FROM moment);
    UPDATE evidence SET time = (SELECT now FROM moment) WHERE time > (SELECT soon FROM moment);
    UPDATE proposals SET first_seen = min(first_seen, (SELECT now FROM moment)), last_seen = (SELECT now FROM moment)
        WHERE last_seen > (SELECT soon FROM moment);
    DROP TABLE moment
    """,
    """
    ALTER TABLE proposals ADD COLUMN arrived REAL NOT NULL DEFAULT 0;
    UPDATE proposals SET arrived = coalesce((SELECT max(ingested) FROM evidence WHERE proposal = proposals.id), 0)
    """,
    """
    ALTER TABLE proposals ADD COLUMN guard_trigger TEXT NOT NULL DEFAULT '';
    ALTER TABLE proposals ADD COLUMN guarding TEXT NOT NULL DEFAULT '';
    ALTER TABLE proposals ADD COLUMN about TEXT NOT NULL DEFAULT '';
    ALTER TABLE proposals ADD COLUMN broken_in TEXT NOT NULL DEFAULT '[]';
    CREATE INDEX proposals_of_guards ON proposals (project) WHERE kind = 'guard'
    """,
    """
    ALTER TABLE proposals ADD COLUMN seen_by_others INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE proposals ADD COLUMN objections TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE proposals ADD COLUMN steps TEXT NOT NULL DEFAULT '[]'
    """,
]
