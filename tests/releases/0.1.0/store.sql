BEGIN TRANSACTION;
CREATE TABLE decisions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        proposal TEXT NOT NULL REFERENCES proposals ON DELETE CASCADE,
        action TEXT, time REAL, text TEXT, reason TEXT, target TEXT, checkout TEXT, features TEXT, prior REAL,
        automatic INTEGER, acknowledged INTEGER, state TEXT, journal TEXT, reversal TEXT, batch TEXT, git_state TEXT
    );
INSERT INTO "decisions" VALUES(1,1,'ce72b5','rejected',1.79827312315526461599e+09,'Use pnpm, never npm.','vague','','{home}/shop','{"part:groundedness":1.0,"part:reusability":1.0,"part:specificity":0.5,"part:validation":1.0,"kind:instruction":1.0,"cue:always":1.0,"cue:explicit_rule":1.0,"cue:habit":1.0,"cue:tool_choice":1.0,"cue:contrast":1.0,"cue:names_last_act":1.0,"cue:tool_contrast":1.0,"cue:lasting_on_work":1.0,"repeated":1.0}',7.1094950262500389293e-01,0,0,'done','[]','[]','d7215bd6c72cca81','uncommitted');
INSERT INTO "decisions" VALUES(2,1,'736888','kept',1.79827312340264439585e+09,'Run `make fixtures` before `pytest`.','','','{home}/shop','{"part:groundedness":1.0,"part:reusability":1.0,"part:specificity":1.0,"part:validation":0.5,"kind:recovery":1.0,"cue:missing_setup":1.0,"cue:fix_step":1.0}',7.1094950262500389293e-01,0,0,'done','[]','[]','f989dabec7ae768e','uncommitted');
INSERT INTO "decisions" VALUES(3,1,'8f5ff4','accepted',1.79827312368532323842e+09,'In `web/`: run `pnpm lint:all`, not `pnpm lint --all`, which is not a valid call.','','AGENTS.md','{home}/shop','{"part:groundedness":1.0,"part:reusability":1.0,"part:specificity":1.0,"part:validation":0.5,"kind:recovery":1.0,"cue:wrong_call":1.0,"cue:fix_command":1.0,"cue:usage_error":1.0}',7.1094950262500389293e-01,0,0,'done','[{"path":"{home}/shop/AGENTS.md","before":"b6f8ffb50d1887b9263707b1","after":"cb9a77ad9fed88e5a374a0eb","hunks":[{"at":9,"old":[],"new":["- In `web/`: run `pnpm lint:all`, not `pnpm lint --all`, which is not a valid call.\n"],"above":"c88303648e9cc6da9b3b16ff","below":"b8e1dda3ac0aa3820ad2990b"}],"open_ended":false,"made_folders":0}]','[]','63c27226d1c347a5','uncommitted');
CREATE TABLE drafts (
        id INTEGER PRIMARY KEY, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        time REAL, background INTEGER, prompt_hash TEXT, reply TEXT
    );
CREATE TABLE events (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        kind TEXT, key TEXT, time REAL, text TEXT, output TEXT, exit_code INTEGER, cwd TEXT, marks TEXT,
        origin TEXT, expires REAL, swept INTEGER NOT NULL DEFAULT 0,
        UNIQUE (session, key)
    );
INSERT INTO "events" VALUES(1,1,'prompt','7c1e52a0-checkout-0',1797999522.338,'Add a delivery date to the checkout page.','',NULL,'','opening','0ea45167b723e2b512ee',1.80345712236846423149e+09,0);
INSERT INTO "events" VALUES(2,1,'command','7c1e52a0-checkout-1',1797999522.358,'npm install dayjs','',0,'','','',1.79887792236846423155e+09,0);
INSERT INTO "events" VALUES(3,1,'prompt','7c1e52a0-checkout-2',1797999522.378,'no, we use pnpm here, never npm','',NULL,'','','0b9e369c0288bb9e1ced',1.80345712236846423149e+09,0);
INSERT INTO "events" VALUES(4,1,'command','7c1e52a0-checkout-3',1797999522.398,'pnpm add dayjs','',0,'','','',1.79887792236846423155e+09,0);
INSERT INTO "events" VALUES(5,1,'edit','7c1e52a0-checkout-4',1797999522.418,'web/Checkout.tsx','',NULL,'','','',1.79887792236846423155e+09,0);
INSERT INTO "events" VALUES(6,2,'prompt','2b9d40f3-search-0',1798085922.338,'Where do we round the totals?','',NULL,'','opening','c4d7238ee011999f6f86',1.80345712250577211374e+09,0);
INSERT INTO "events" VALUES(7,2,'command','2b9d40f3-search-1',1798085922.358,'fd totals','bash: fd: command not found',127,'','','',1.7988779225057721138e+09,0);
INSERT INTO "events" VALUES(8,2,'command','2b9d40f3-search-2',1798085922.378,'find . -name ''*totals*''','',0,'','','',1.7988779225057721138e+09,0);
INSERT INTO "events" VALUES(9,2,'command','2b9d40f3-search-3',1798085922.398,'fd rounding api','bash: fd: command not found',127,'','','',1.7988779225057721138e+09,0);
INSERT INTO "events" VALUES(10,2,'command','2b9d40f3-search-4',1798085922.418,'find api -name ''*round*''','',0,'','','',1.7988779225057721138e+09,0);
INSERT INTO "events" VALUES(11,2,'prompt','2b9d40f3-search-5',1798085922.438,'Is there a test for it?','',NULL,'','','b3eeadf3eb7550b53976',1.80345712250577211374e+09,0);
INSERT INTO "events" VALUES(12,2,'command','2b9d40f3-search-6',1798085922.458,'fd test_round','bash: fd: command not found',127,'','','',1.7988779225057721138e+09,0);
INSERT INTO "events" VALUES(13,3,'prompt','e04a77c9-coupons-0',1798175922.338,'Add a coupon field to the order API. By the way, never edit anything under api/gen/ by hand, it is generated from the schema. Then run the tests.','',NULL,'','opening','2962c70d89ae228f376e',1.80345712253138852117e+09,0);
INSERT INTO "events" VALUES(14,3,'edit','e04a77c9-coupons-1',1798175922.378,'api/orders.py','',NULL,'','','',1.79887792253138852115e+09,0);
INSERT INTO "events" VALUES(15,3,'command','e04a77c9-coupons-2',1798175922.418,'pytest api -q','sqlite3.OperationalError: no such table: coupons',1,'','','',1.79887792253138852115e+09,0);
INSERT INTO "events" VALUES(16,3,'command','e04a77c9-coupons-3',1798175922.458,'make fixtures','',0,'','','',1.79887792253138852115e+09,0);
INSERT INTO "events" VALUES(17,3,'command','e04a77c9-coupons-4',1798175922.498,'pytest api -q','',0,'','','',1.79887792253138852115e+09,0);
INSERT INTO "events" VALUES(18,4,'prompt','91f6c3de-readme-0',1798244322.319,'Fix the typo in the README.','',NULL,'','opening','ad3d8f863a86b5fa7c07',1.8034571225434532166e+09,0);
INSERT INTO "events" VALUES(19,4,'edit','91f6c3de-readme-1',1798244322.359,'README.md','',NULL,'','','',1.79887792254345321653e+09,0);
INSERT INTO "events" VALUES(20,4,'command','91f6c3de-readme-2',1798244322.399,'git diff --stat','',0,'','','',1.79887792254345321653e+09,0);
INSERT INTO "events" VALUES(21,5,'prompt','5ad28b17-cart-0',1798255122.319,'The cart forgets its items on reload. Find out why.','',NULL,'','opening','2b9e223c8ff0d25857fe',1.80345712254746055602e+09,0);
INSERT INTO "events" VALUES(22,5,'edit','5ad28b17-cart-1',1798255122.359,'web/cart.ts','',NULL,'','','',1.798877922547460556e+09,0);
INSERT INTO "events" VALUES(23,5,'command','5ad28b17-cart-2',1798255122.399,'npm install zustand','',0,'','','',1.798877922547460556e+09,0);
INSERT INTO "events" VALUES(24,5,'prompt','5ad28b17-cart-3',1798255122.419,'I told you already: use pnpm instead of npm!','',NULL,'','','ad521682dddcc411caae',1.80345712254746055602e+09,0);
INSERT INTO "events" VALUES(25,5,'command','5ad28b17-cart-4',1798255122.459,'cd web && pnpm lint --all','error: unknown option ''--all''',2,'','','',1.798877922547460556e+09,0);
INSERT INTO "events" VALUES(26,5,'command','5ad28b17-cart-5',1798255122.499,'cd web && pnpm lint:all','',0,'','','',1.798877922547460556e+09,0);
INSERT INTO "events" VALUES(27,6,'prompt','c83f1e64-invoices-0',1798262322.339,'Tidy the invoice export.','',NULL,'','opening','1ebb2f9410193f786ff6',1.80345712256560087201e+09,0);
INSERT INTO "events" VALUES(28,6,'edit','c83f1e64-invoices-1',1798262322.359,'api/invoices.py','',NULL,'','','',1.79887792256560087198e+09,0);
INSERT INTO "events" VALUES(29,6,'prompt','c83f1e64-invoices-2',1798262322.379,'Please don''t ever use wildcard imports in this codebase.','',NULL,'','','15c0df408956d59fe409',1.80345712256560087201e+09,0);
INSERT INTO "events" VALUES(30,6,'command','c83f1e64-invoices-3',1798262322.399,'git commit -am ''export, search and login''','',0,'','','',1.79887792256560087198e+09,0);
INSERT INTO "events" VALUES(31,6,'prompt','c83f1e64-invoices-4',1798262322.419,'I think I generally prefer smaller commits.','',NULL,'','','dcd1aced84082916b3f8',1.80345712256560087201e+09,0);
INSERT INTO "events" VALUES(32,7,'prompt','08be95aa-release-0',1798269522.339,'Commit the fix for the tax rate.','',NULL,'','opening','ad533ddf0dcd21e2c6d2',1.80345712257803106309e+09,0);
INSERT INTO "events" VALUES(33,7,'command','08be95aa-release-1',1798269522.359,'git commit -am ''Fixed stuff''','',0,'','','',1.79887792257803106306e+09,0);
INSERT INTO "events" VALUES(34,7,'prompt','08be95aa-release-2',1798269522.379,'From now on always write commit messages in the imperative, because the changelog is built from them.','',NULL,'','','5fb161827332fc6e392c',1.80345712257803106309e+09,0);
CREATE TABLE evidence (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        proposal TEXT NOT NULL REFERENCES proposals ON DELETE CASCADE, first_proposal TEXT,
        kind TEXT, strength INTEGER, event_key TEXT, time REAL, origin TEXT, ingested REAL,
        rule TEXT, quote TEXT, before TEXT, error TEXT, features TEXT, paths TEXT, audience TEXT
    );
INSERT INTO "evidence" VALUES(1,1,'ce72b5','ce72b5','instruction',3,'7c1e52a0-checkout-2',1797999522.378,'0b9e369c0288bb9e1ced',1.7982731223997395039e+09,'Use pnpm, never npm.','no, we use pnpm here, never npm','ran `npm install dayjs`','','{"about_a_kind":0.27,"always":2.25,"ban_on_work":0.33,"contrast":0.8,"directive_on_work":0.27,"explicit_rule":1.15,"habit":1.07,"kind_of_work":0.37,"lasting_directive":0.1,"lasting_on_work":0.62,"names_last_act":0.7,"prohibition":0.51,"rebuff":0.19,"tool":0.41,"tool_choice":1.07,"tool_contrast":0.68,"repo_specific":0.0,"correction":0.0}','[]','team');
INSERT INTO "evidence" VALUES(2,2,'39cb05','39cb05','recovery',1,'2b9d40f3-search-2',1798085922.378,'39d8089840f884739463',1.79827312252340173722e+09,'Use `find`, not `fd`, which is not installed on this machine.','find . -name ''*totals*''','fd totals','bash: fd: command not found','{"missing_tool":0.0,"fix_command":0.0,"usage_error":0.0}','[]','machine');
INSERT INTO "evidence" VALUES(3,2,'39cb05','39cb05','recovery',1,'2b9d40f3-search-4',1798085922.418,'633e93e79cd5dcd86075',1.79827312252470755573e+09,'Use `find`, not `fd`, which is not installed on this machine.','find api -name ''*round*''','fd rounding api','bash: fd: command not found','{"missing_tool":0.0,"fix_command":0.0,"usage_error":0.0}','[]','machine');
INSERT INTO "evidence" VALUES(4,3,'076db7','076db7','instruction',3,'e04a77c9-coupons-0',1798175922.338,'2962c70d89ae228f376e',1.79827312253649759287e+09,'Never edit anything under `api/gen/` by hand: it is generated from the schema.','By the way, never edit anything under api/gen/ by hand, it is generated from the schema.','','','{"about_a_kind":0.27,"always":2.25,"ban_on_work":0.33,"contrast":0.8,"directive_on_work":0.27,"explicit_rule":1.15,"fact":2.06,"generic":0.19,"generic_directive":0.33,"instruction_to_run":1.56,"kind_of_work":0.37,"lasting_directive":0.1,"lasting_on_work":0.62,"names_code":0.0,"opens_session":-0.1,"practice":0.9,"prohibition":0.51,"reason":0.4,"universal":0.67,"universal_directive":0.52,"repo_specific":0.0}','["api/gen/"]','team');
INSERT INTO "evidence" VALUES(5,3,'736888','736888','recovery',3,'e04a77c9-coupons-4',1798175922.498,'669c4814eb5b468a7bd8',1.79827312253920292852e+09,'Run `make fixtures` before `pytest`.','pytest api -q','pytest api -q','sqlite3.OperationalError: no such table: coupons','{"missing_setup":0.0,"fix_step":0.0}','[]','team');
INSERT INTO "evidence" VALUES(6,5,'ce72b5','ce72b5','instruction',3,'5ad28b17-cart-3',1798255122.419,'ad521682dddcc411caae',1.79827312255092835427e+09,'Use pnpm instead of npm.','I told you already: use pnpm instead of npm!','ran `npm install zustand`','','{"about_a_kind":0.27,"choice":0.39,"contrast":0.8,"directive_on_work":0.27,"emphasis":0.63,"imperative":0.0,"kind_of_work":0.37,"lasting_directive":0.1,"lasting_on_work":0.62,"names_last_act":0.7,"plain_work_order":0.0,"reproach":2.0,"tool":0.41,"tool_choice":1.07,"tool_contrast":0.68,"repo_specific":0.0,"correction":0.0}','[]','team');
INSERT INTO "evidence" VALUES(7,5,'8f5ff4','8f5ff4','recovery',3,'5ad28b17-cart-5',1798255122.499,'def7e90407d55bff2c7e',1.79827312255659580234e+09,'Run `pnpm lint:all`, not `pnpm lint --all`, which is not a valid call.','cd web && pnpm lint:all','cd web && pnpm lint --all','error: unknown option ''--all''','{"wrong_call":0.0,"fix_command":0.0,"usage_error":0.0}','["web/"]','team');
INSERT INTO "evidence" VALUES(8,6,'4b67c4','4b67c4','instruction',3,'c83f1e64-invoices-2',1798262322.379,'15c0df408956d59fe409',1.79827312256845569613e+09,'Never use wildcard imports.','Please don''t ever use wildcard imports in this codebase.','edited `api/invoices.py`','','{"about_a_kind":0.27,"always":2.25,"ban_on_work":0.33,"directive_on_work":0.27,"explicit_rule":1.15,"kind_of_work":0.37,"lasting_directive":0.1,"lasting_on_work":0.62,"practice":0.9,"prohibition":0.51,"repo_scope":1.2,"repo_specific":0.0,"correction":0.0}','[]','team');
INSERT INTO "evidence" VALUES(9,6,'571676','571676','instruction',2,'c83f1e64-invoices-4',1798262322.419,'dcd1aced84082916b3f8',1.79827312257381820683e+09,'Prefer smaller commits.','I think I generally prefer smaller commits.','ran `git commit -am ''export, search and login''`','','{"about_a_kind":0.27,"directive_on_work":0.27,"generic":0.19,"generic_directive":0.33,"hedge":-0.71,"kind_of_work":0.37,"practice":0.9,"preference":1.82}','[]','personal');
INSERT INTO "evidence" VALUES(10,7,'029c0a','029c0a','instruction',3,'08be95aa-release-2',1798269522.379,'5fb161827332fc6e392c',1.79827312258177542687e+09,'Always write commit messages in the imperative, because the changelog is built from them.','From now on always write commit messages in the imperative, because the changelog is built from them.','ran `git commit -am ''Fixed stuff''`','','{"about_a_kind":0.27,"always":2.25,"directive_on_work":0.27,"explicit_rule":1.15,"fact":2.06,"from_now_on":2.75,"generic":0.19,"generic_directive":0.33,"instruction_to_run":1.56,"kind_of_work":0.37,"lasting_directive":0.1,"lasting_on_work":0.62,"practice":0.9,"reason":0.4,"repo_specific":0.0}','[]','team');
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "facts" VALUES('upkeep','1798273122.7832773');
INSERT INTO "facts" VALUES('global memory in prime','[2,58.0]');
INSERT INTO "facts" VALUES('unrelated to the guidance of project 1','["0.1.0bea4688adf6dc3eae4f3",["029c0a958b295e2db0fe","076db7fd6efe2382594c","29e4bd9aed1307e37384","4728a03ee8553d4fd63b","571676b43e0497326103"]]');
INSERT INTO "facts" VALUES('calibration model','{"decisions":2,"judged":2,"active":false,"brier_rubric":0.29449969265773657,"brier_model":0.3397624489246196,"bands":[{"low":0.4,"high":0.6,"count":1,"predicted":0.5827761960691855,"actual":1.0},{"low":0.6,"high":0.8,"count":1,"predicted":0.7109495026250039,"actual":0.0}],"acceptance":[[1798273123.1552646,0.0],[1798273123.6853232,0.5]],"weights":{"baseline":-0.0863,"part:specificity":0.1153,"part:validation":-0.1153,"cue:always":-0.2153,"cue:contrast":-0.2153,"cue:explicit_rule":-0.2153,"cue:fix_command":0.1595,"cue:habit":-0.2153,"cue:lasting_on_work":-0.2153,"cue:names_last_act":-0.2153,"cue:tool_choice":-0.2153,"cue:tool_contrast":-0.2153,"cue:usage_error":0.1595,"cue:wrong_call":0.1595,"kind:instruction":-0.2153,"kind:recovery":0.1595,"repeated":-0.2153},"centres":{"part:specificity":0.75,"part:validation":0.75}}');
CREATE TABLE failures (
        id INTEGER PRIMARY KEY, project INTEGER REFERENCES projects ON DELETE CASCADE,
        session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
        key TEXT, subject TEXT, kind TEXT, event TEXT, command TEXT, time REAL, ingested REAL, fix TEXT
    );
INSERT INTO "failures" VALUES(1,NULL,2,'b54a8a4e27bee561b9b6','fd','missing_tool','41bbe73f19eaa16c4eea','',1798085922.358,1.79827312252567648887e+09,'find');
INSERT INTO "failures" VALUES(2,NULL,2,'b54a8a4e27bee561b9b6','fd','missing_tool','cd6f87f4b21dcb593bed','',1798085922.398,1.79827312252651858332e+09,'find');
INSERT INTO "failures" VALUES(3,NULL,2,'b54a8a4e27bee561b9b6','fd','missing_tool','e0c1efa005fdba074986','',1798085922.458,1.79827312252725863457e+09,'');
INSERT INTO "failures" VALUES(4,1,5,'72c985649720d61285ed','cd web && pnpm lint --all','wrong_call','b24a1367c51356980505','',1798255122.459,1.79827312255843496319e+09,'cd web && pnpm lint:all');
CREATE TABLE learnings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER REFERENCES projects ON DELETE CASCADE,
        category TEXT, text TEXT, source TEXT, created REAL, last_seen REAL, ingested REAL, pinned INTEGER,
        hits INTEGER, last_session INTEGER, proposal TEXT, key TEXT, hidden INTEGER
    );
INSERT INTO "learnings" VALUES(1,NULL,'tool_insight','`fd` is not installed here; `find` worked.','failures',1.79827312252734112735e+09,1798085922.458,1.79827312252734112735e+09,0,0,0,'','b54a8a4e27bee561b9b6',0);
INSERT INTO "learnings" VALUES(2,1,'tool_insight','Run `make fixtures` before `pytest`.','kept',1.79827312340226364139e+09,1.79827312340226364139e+09,1.79827312340226364139e+09,1,0,3,'736888','',0);
INSERT INTO "learnings" VALUES(3,NULL,'preference','Be brief.','person',1.79827312396037530903e+09,1.79827312396037530903e+09,1.79827312396037530903e+09,1,0,0,'29e4bd','',0);
CREATE TABLE projects (
        id INTEGER PRIMARY KEY AUTOINCREMENT, root TEXT NOT NULL UNIQUE, first_commit TEXT, birthmark TEXT
    );
INSERT INTO "projects" VALUES(1,'{home}/shop','a8acadb8d30401cc2115f67336f674859467f067','1798273122304033708');
CREATE TABLE proposals (
        id TEXT PRIMARY KEY, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        kind TEXT, status TEXT, text TEXT, wording TEXT, key TEXT, worded_by TEXT, draft TEXT, action TEXT,
        target TEXT, section TEXT, replaces TEXT, paths TEXT, skills TEXT, audience TEXT, category TEXT, note TEXT,
        strength INTEGER, sessions INTEGER, repeats INTEGER, first_seen REAL, last_seen REAL, lead_session INTEGER,
        score TEXT, cues TEXT, parent TEXT, covered_since REAL, was_queued INTEGER, repeats_at_rejection INTEGER,
        revived INTEGER, confirmed INTEGER, batched INTEGER
    , covered_on TEXT NOT NULL DEFAULT '');
INSERT INTO "proposals" VALUES('ce72b5',1,'instruction','rejected','Use pnpm, never npm.','Use pnpm, never npm.','','','','add','','','','[]','[]','team','','',3,2,2,1797999522.378,1798255122.419,1,'[3,2,1,2,0,0]','["always","explicit_rule","habit","tool_choice","contrast","names_last_act","tool_contrast","lasting_on_work"]','',0.0,1,2,0,0,0,'');
INSERT INTO "proposals" VALUES('39cb05',1,'recovery','candidate','Use `find`, not `fd`, which is not installed on this machine.','Use `find`, not `fd`, which is not installed on this machine.','command
find

','','','add','','','','[]','[]','machine','','',1,1,1,1798085922.378,1798085922.418,2,'[1,0,1,0,0,0]','["missing_tool","fix_command","usage_error"]','',0.0,0,0,0,0,0,'');
INSERT INTO "proposals" VALUES('076db7',1,'instruction','pending','Never edit anything under `api/gen/` by hand: it is generated from the schema.','Never edit anything under `api/gen/` by hand: it is generated from the schema.','','','','add','','','','["api/gen/"]','[]','team','','',3,1,1,1798175922.338,1798175922.338,3,'[3,2,2,1,0,0]','["always","fact","instruction_to_run","explicit_rule","practice","contrast","universal","lasting_on_work"]','',0.0,1,0,0,0,0,'');
INSERT INTO "proposals" VALUES('736888',1,'recovery','kept','Run `make fixtures` before `pytest`.','Run `make fixtures` before `pytest`.','step

make fixtures
','','','add','','','','[]','[]','team','','',3,1,1,1798175922.498,1798175922.498,3,'[3,2,2,1,0,0]','["missing_setup","fix_step"]','',0.0,1,0,0,0,0,'');
INSERT INTO "proposals" VALUES('8f5ff4',1,'recovery','accepted','Run `pnpm lint:all`, not `pnpm lint --all`, which is not a valid call.','Run `pnpm lint:all`, not `pnpm lint --all`, which is not a valid call.','command
pnpm lint:all

web','','','add','','','','["web/"]','[]','team','','',3,1,1,1798255122.499,1798255122.499,5,'[3,2,2,1,0,0]','["wrong_call","fix_command","usage_error"]','',0.0,1,0,0,0,0,'');
INSERT INTO "proposals" VALUES('4b67c4',1,'instruction','covered','Never use wildcard imports.','Never use wildcard imports.','','','','add','','','','[]','[]','team','','',3,1,1,1798262322.379,1798262322.379,6,'[3,2,1,1,0,0]','["always","repo_scope","explicit_rule","practice","lasting_on_work","prohibition","kind_of_work","ban_on_work"]','',1795677522.0,0,0,0,0,0,'main');
INSERT INTO "proposals" VALUES('571676',1,'instruction','pending','Prefer smaller commits.','Prefer smaller commits.','','','','add','','','','[]','[]','personal','','',2,1,1,1798262322.419,1798262322.419,6,'[2,1,1,0,0,0]','["preference","practice","hedge","kind_of_work","generic_directive","about_a_kind","directive_on_work","generic"]','',0.0,1,0,0,0,0,'');
INSERT INTO "proposals" VALUES('029c0a',1,'instruction','pending','Always write commit messages in the imperative, because the changelog is built from them.','Always write commit messages in the imperative, because the changelog is built from them.','','','','add','','','','[]','[]','team','','',3,1,1,1798269522.379,1798269522.379,7,'[3,2,1,1,0,0]','["from_now_on","always","fact","instruction_to_run","explicit_rule","practice","lasting_on_work","reason"]','',0.0,1,0,0,0,0,'');
INSERT INTO "proposals" VALUES('29e4bd',1,'manual','pending','Be brief.','Be brief.','c4373a17d4648415ece6','person','','add','','','','[]','[]','personal','','',3,0,0,1.79827312390569472311e+09,1.79827312390569472311e+09,0,'[3,2,1,1,0,0]','[]','',0.0,1,0,0,0,0,'');
INSERT INTO "proposals" VALUES('a16945',1,'cleanup','pending','Reset the sample data with `scripts/db/reset-db.sh`.','','076145ae60785ad604f4','','','rewrite','AGENTS.md','Commands','Reset the sample data with `scripts/reset-db.sh`.','[]','[]','team','','AGENTS.md:9: `scripts/reset-db.sh` does not exist; there is a `scripts/db/reset-db.sh`.',3,0,0,1.79827312420710349084e+09,1.79827312420710349084e+09,0,'[3,2,2,1,0,0]','["audit_path"]','',0.0,0,0,0,0,0,'');
CREATE TABLE sessions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
        host TEXT NOT NULL, native_id TEXT NOT NULL, started REAL, updated REAL, branch TEXT,
        prompts INTEGER, commands INTEGER, failed_commands INTEGER, knowledge TEXT, score TEXT, area TEXT,
        evaluated REAL, checkout TEXT, may_replay INTEGER, hooked REAL, ended REAL, transcript TEXT, stamp TEXT,
        conversation TEXT, stand_ins INTEGER, questions INTEGER, expired_until REAL, detector INTEGER, drafted REAL,
        files TEXT, skills TEXT, semantic TEXT, imported_outcomes TEXT, cursor TEXT,
        UNIQUE (native_id, host)
    );
INSERT INTO "sessions" VALUES(1,1,'codex','7c1e52a0-checkout',1797999522.318,1797999522.418,'main',2,2,0,'["frontend"]','[3,2,1,2,0,0]','AGENTS.md',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/00.jsonl','1403:1798273122318764383','0b9e369c0288bb9e1ced',0,0,0.0,1,0.0,'["web/Checkout.tsx"]','[]','{}','[]','{"offset":1403,"seam":3959210201,"info":{"id":"7c1e52a0-checkout","started":1797999522.318,"cwd":"{home}/shop","root":"","branch":"main","may_replay":false,"subagent":false},"state":{"calls":{},"cwd":"{home}/shop","items":true,"time":1797999522.418}}');
INSERT INTO "sessions" VALUES(2,1,'gemini','2b9d40f3-search',1798085922.318,1798085922.458,'',2,5,3,'["testing"]','[1,0,1,0,0,1]','',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/01.jsonl','1841:1798273122318935598','b3eeadf3eb7550b53976',0,2,0.0,1,0.0,'[]','[]','{}','[]','{"offset":1841,"seam":3147021017,"info":{"id":"2b9d40f3-search","started":1798085922.318,"cwd":"","root":"","branch":"","may_replay":false,"subagent":false},"state":{"calls":{},"seen":["2b9d40f3-search-0","2b9d40f3-search-1","2b9d40f3-search-2","2b9d40f3-search-3","2b9d40f3-search-4","2b9d40f3-search-5","2b9d40f3-search-6"],"time":1798085922.458}}');
INSERT INTO "sessions" VALUES(3,1,'copilot','e04a77c9-coupons',1798175922.318,1798175922.498,'main',1,3,1,'["architecture","testing"]','[3,2,2,1,0,0]','AGENTS.md',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/02.jsonl','2149:1798273122319103066','2962c70d89ae228f376e',0,0,0.0,1,0.0,'["api/orders.py"]','[]','{}','[]','{"offset":2149,"seam":649486915,"info":{"id":"e04a77c9-coupons","started":1798175922.318,"cwd":"{home}/shop","root":"{home}/shop","branch":"main","may_replay":false,"subagent":false},"state":{"calls":{},"time":1798175922.498,"cwd":"{home}/shop"}}');
INSERT INTO "sessions" VALUES(4,1,'claude','91f6c3de-readme',1798244322.319,1798244322.399,'main',1,1,0,'["workflow"]','[0,0,0,0,0,0]','',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/03.jsonl','1513:1798273122319233193','ad3d8f863a86b5fa7c07',0,0,0.0,1,0.0,'["README.md"]','[]','{}','[]','{"offset":1513,"seam":1462215787,"info":{"id":"91f6c3de-readme","started":1798244322.319,"cwd":"{home}/shop","root":"","branch":"main","may_replay":false,"subagent":false},"state":{"calls":{},"time":1798244322.399}}');
INSERT INTO "sessions" VALUES(5,1,'claude','5ad28b17-cart',1798255122.319,1798255122.499,'main',2,3,1,'["architecture"]','[3,2,2,1,0,0]','AGENTS.md',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/04.jsonl','3046:1798273122319382717','ad521682dddcc411caae',0,0,0.0,1,0.0,'["web/cart.ts"]','[]','{}','[]','{"offset":3046,"seam":3433200357,"info":{"id":"5ad28b17-cart","started":1798255122.319,"cwd":"{home}/shop","root":"","branch":"main","may_replay":false,"subagent":false},"state":{"calls":{},"time":1798255122.499}}');
INSERT INTO "sessions" VALUES(6,1,'codex','c83f1e64-invoices',1798262322.319,1798262322.419,'main',3,1,0,'["architecture"]','[3,2,1,1,0,0]','AGENTS.md',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/05.jsonl','1410:1798273122319492757','dcd1aced84082916b3f8',0,1,0.0,1,0.0,'["api/invoices.py"]','[]','{}','[]','{"offset":1410,"seam":1780804061,"info":{"id":"c83f1e64-invoices","started":1798262322.319,"cwd":"{home}/shop","root":"","branch":"main","may_replay":false,"subagent":false},"state":{"calls":{},"cwd":"{home}/shop","items":true,"time":1798262322.419}}');
INSERT INTO "sessions" VALUES(7,1,'gemini','08be95aa-release',1798269522.319,1798269522.379,'',2,1,0,'["workflow"]','[3,2,1,1,0,0]','AGENTS.md',1.79827312433381342887e+09,'{home}/shop',0,0.0,0.0,'{home}/transcripts/06.jsonl','735:1798273122319574621','5fb161827332fc6e392c',0,0,0.0,1,0.0,'[]','[]','{}','[]','{"offset":735,"seam":94046732,"info":{"id":"08be95aa-release","started":1798269522.319,"cwd":"","root":"","branch":"","may_replay":false,"subagent":false},"state":{"calls":{},"seen":["08be95aa-release-0","08be95aa-release-1","08be95aa-release-2"],"time":1798269522.379}}');
CREATE TABLE terms (
        id INTEGER PRIMARY KEY, project INTEGER NOT NULL, term TEXT NOT NULL,
        proposal TEXT NOT NULL REFERENCES proposals ON DELETE CASCADE,
        UNIQUE (proposal, term)
    );
INSERT INTO "terms" VALUES(1,1,'npm','ce72b5');
INSERT INTO "terms" VALUES(2,1,'pnpm','ce72b5');
INSERT INTO "terms" VALUES(3,1,'~js-packages','ce72b5');
INSERT INTO "terms" VALUES(4,1,'`fd','39cb05');
INSERT INTO "terms" VALUES(5,1,'`find','39cb05');
INSERT INTO "terms" VALUES(6,1,'fd','39cb05');
INSERT INTO "terms" VALUES(7,1,'find','39cb05');
INSERT INTO "terms" VALUES(8,1,'`api/gen','076db7');
INSERT INTO "terms" VALUES(9,1,'api','076db7');
INSERT INTO "terms" VALUES(10,1,'edit','076db7');
INSERT INTO "terms" VALUES(11,1,'gen','076db7');
INSERT INTO "terms" VALUES(12,1,'manual','076db7');
INSERT INTO "terms" VALUES(13,1,'`make fixtures','736888');
INSERT INTO "terms" VALUES(14,1,'fixture','736888');
INSERT INTO "terms" VALUES(15,1,'pytest','736888');
INSERT INTO "terms" VALUES(16,1,'~py-tests','736888');
INSERT INTO "terms" VALUES(17,1,'`pnpm lint --all','8f5ff4');
INSERT INTO "terms" VALUES(18,1,'`pnpm lint:all','8f5ff4');
INSERT INTO "terms" VALUES(19,1,'lint','8f5ff4');
INSERT INTO "terms" VALUES(20,1,'pnpm','8f5ff4');
INSERT INTO "terms" VALUES(21,1,'~js-packages','8f5ff4');
INSERT INTO "terms" VALUES(22,1,'import','4b67c4');
INSERT INTO "terms" VALUES(23,1,'wildcard','4b67c4');
INSERT INTO "terms" VALUES(24,1,'commit','571676');
INSERT INTO "terms" VALUES(25,1,'small','571676');
INSERT INTO "terms" VALUES(26,1,'~size','571676');
INSERT INTO "terms" VALUES(27,1,'commit','029c0a');
INSERT INTO "terms" VALUES(28,1,'imperative','029c0a');
INSERT INTO "terms" VALUES(29,1,'message','029c0a');
INSERT INTO "terms" VALUES(30,1,'~tense','029c0a');
INSERT INTO "terms" VALUES(31,1,'short','29e4bd');
INSERT INTO "terms" VALUES(32,1,'~length','29e4bd');
CREATE INDEX sessions_by_time ON sessions (project, updated);
CREATE INDEX sessions_by_checkout ON sessions (project, checkout, updated);
CREATE INDEX sessions_by_hook ON sessions (hooked) WHERE hooked > 0;
CREATE INDEX sessions_by_transcript ON sessions (transcript);
CREATE INDEX sessions_by_detector ON sessions (detector);
CREATE INDEX events_in_order ON events (session);
CREATE INDEX prompts_in_order ON events (session) WHERE kind = 'prompt';
CREATE INDEX events_by_expiry ON events (expires);
CREATE INDEX proposals_by_status ON proposals (status, project);
CREATE INDEX proposals_by_key ON proposals (project, key);
CREATE INDEX proposals_by_parent ON proposals (parent);
CREATE INDEX terms_by_term ON terms (project, term);
CREATE INDEX evidence_by_session ON evidence (session);
CREATE INDEX evidence_by_proposal ON evidence (proposal);
CREATE INDEX evidence_by_event ON evidence (event_key);
CREATE INDEX evidence_by_origin ON evidence (origin);
CREATE INDEX decisions_by_proposal ON decisions (proposal);
CREATE INDEX decisions_by_state ON decisions (state, project);
CREATE INDEX learnings_by_project ON learnings (project);
CREATE INDEX learnings_by_key ON learnings (key);
CREATE INDEX learnings_by_proposal ON learnings (proposal);
CREATE INDEX failures_by_subject ON failures (project, subject);
CREATE INDEX failures_by_session ON failures (session);
CREATE INDEX failures_by_event ON failures (event);
CREATE INDEX drafts_by_prompt ON drafts (prompt_hash);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('projects',1);
INSERT INTO "sqlite_sequence" VALUES('sessions',7);
INSERT INTO "sqlite_sequence" VALUES('learnings',3);
INSERT INTO "sqlite_sequence" VALUES('decisions',3);
COMMIT;
PRAGMA user_version = 2;
