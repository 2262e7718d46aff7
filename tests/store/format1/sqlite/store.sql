BEGIN TRANSACTION;
CREATE TABLE acceptances (
    queue TEXT NOT NULL,
    accepted_at_ms BIGINT NOT NULL,
    request_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (queue, accepted_at_ms, request_id)
) WITHOUT ROWID;
INSERT INTO "acceptances" VALUES('app/main',1798915776148,'request/app/main/1',1);
INSERT INTO "acceptances" VALUES('app/main',1798915776457,'request/app/main/2',2);
INSERT INTO "acceptances" VALUES('app/main',1798915777121,'request/app/main/3',3);
INSERT INTO "acceptances" VALUES('app/main',1798915777244,'request/app/main/4',4);
INSERT INTO "acceptances" VALUES('app/main',1798915777339,'request/app/main/5',5);
INSERT INTO "acceptances" VALUES('app/main',1798915777673,'request/app/main/6',6);
INSERT INTO "acceptances" VALUES('plain',1798915776291,'request/plain/1',1);
INSERT INTO "acceptances" VALUES('plain',1798915776629,'request/plain/2',2);
INSERT INTO "acceptances" VALUES('plain',1798915776730,'request/plain/3',3);
INSERT INTO "acceptances" VALUES('plain',1798915776781,'request/plain/4',4);
CREATE TABLE actions (
    queue TEXT NOT NULL,
    revision BIGINT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    actor TEXT NOT NULL,
    reason TEXT NOT NULL,
    at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, revision, target)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES('app/main',31,'revalidate','a26d54d3607eb2fd5717964f4f2aa35a364094c5','operator (no token)','a second look',1798915777673);
INSERT INTO "actions" VALUES('app/main',32,'pause','','operator (no token)','release freeze',1798915777689);
INSERT INTO "actions" VALUES('plain',12,'revalidate','a26d54d3607eb2fd5717964f4f2aa35a364094c5','operator (no token)','',1798915776730);
CREATE TABLE build_logs (
    correlation_key TEXT NOT NULL,
    end_offset BIGINT NOT NULL,
    start_offset BIGINT NOT NULL,
    started_at_ms BIGINT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (correlation_key, start_offset)
);
INSERT INTO "build_logs" VALUES('3d8efe1c3acb4c4688ca1e25fd9dd8fe',50,0,1798915776203,X'6275696C64696E6720613236643534643336303765623266643537313739363466346632616133356133363430393463350A');
INSERT INTO "build_logs" VALUES('8dc19af41a88445ea32a82d9b1b775f3',50,0,1798915776203,X'6275696C64696E6720613236643534643336303765623266643537313739363466346632616133356133363430393463350A');
INSERT INTO "build_logs" VALUES('eee86b577a084e4f8f008faec6a35a34',50,0,1798915776347,X'6275696C64696E6720613236643534643336303765623266643537313739363466346632616133356133363430393463350A');
INSERT INTO "build_logs" VALUES('07b5f37c17ea4d81b2feefe4dd20d81a',50,0,1798915776523,X'6275696C64696E6720636530306261396432346433643733343232633963623833383066643232613865343963323662620A');
INSERT INTO "build_logs" VALUES('aeee4c5b5d3542b28f530faa99b684fa',50,0,1798915776735,X'6275696C64696E6720613236643534643336303765623266643537313739363466346632616133356133363430393463350A');
INSERT INTO "build_logs" VALUES('c38a399b64a44f22b58b2858002c5904',50,0,1798915776786,X'6275696C64696E6720636530306261396432346433643733343232633963623833383066643232613865343963323662620A');
INSERT INTO "build_logs" VALUES('5a115bdca1434072b4ffd5d525f3a62f',50,0,1798915777194,X'6275696C64696E6720643332306633663930643661326564383432313731623635316561616466633639396465353361360A');
INSERT INTO "build_logs" VALUES('93afe6b37af748afb8506b3fa5b642ee',50,0,1798915777258,X'6275696C64696E6720616432333634333861343261656631326466393030333037356166363630656363643230303866620A');
INSERT INTO "build_logs" VALUES('17a4871d1c614410b36b10c4d34e987d',50,0,1798915777365,X'6275696C64696E6720623632303065356637343566626534666237346236326362373436366666383837343934326261360A');
CREATE TABLE builds (
    queue TEXT NOT NULL,
    number BIGINT NOT NULL,
    position BIGINT NOT NULL,
    project TEXT NOT NULL,
    base_sha TEXT NOT NULL,
    correlation_key TEXT NOT NULL,
    started_at_ms BIGINT NOT NULL,
    finished_at_ms BIGINT NOT NULL,
    result TEXT NOT NULL,
    detail TEXT NOT NULL,
    handle TEXT NOT NULL,
    url TEXT NOT NULL,
    log_bytes BIGINT NOT NULL,
    PRIMARY KEY (queue, number, position)
) WITHOUT ROWID;
INSERT INTO "builds" VALUES('app/main',1,1,'lib','','8dc19af41a88445ea32a82d9b1b775f3',1798915776203,1798915776240,'passed','','','',50);
INSERT INTO "builds" VALUES('app/main',1,2,'api','','3d8efe1c3acb4c4688ca1e25fd9dd8fe',1798915776203,1798915776237,'passed','','','',50);
INSERT INTO "builds" VALUES('app/main',2,1,'lib','a26d54d3607eb2fd5717964f4f2aa35a364094c5','07b5f37c17ea4d81b2feefe4dd20d81a',1798915776523,1798915776575,'passed','','','',50);
INSERT INTO "builds" VALUES('app/main',3,1,'api','ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','5a115bdca1434072b4ffd5d525f3a62f',1798915777194,1798915777228,'failed','exit status 1','','',50);
INSERT INTO "builds" VALUES('app/main',4,1,'api','ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','93afe6b37af748afb8506b3fa5b642ee',1798915777258,1798915777320,'passed','','','',50);
INSERT INTO "builds" VALUES('app/main',5,1,'api','ad236438a42aef12df9003075af660eccd2008fb','17a4871d1c614410b36b10c4d34e987d',1798915777365,0,'','','','',50);
INSERT INTO "builds" VALUES('plain',1,1,'','','eee86b577a084e4f8f008faec6a35a34',1798915776347,1798915776375,'passed','','','',50);
INSERT INTO "builds" VALUES('plain',3,1,'','','aeee4c5b5d3542b28f530faa99b684fa',1798915776735,1798915776766,'failed','exit status 1','','',50);
INSERT INTO "builds" VALUES('plain',4,1,'','','c38a399b64a44f22b58b2858002c5904',1798915776786,1798915776817,'passed','','','',50);
CREATE TABLE facts (
    queue TEXT NOT NULL,
    number BIGINT NOT NULL,
    project TEXT NOT NULL,
    degree DOUBLE PRECISION NOT NULL CHECK (degree BETWEEN 0 AND 1),
    flaky BIGINT NOT NULL,
    inherited_from TEXT NOT NULL,
    recorded_at_ms BIGINT NOT NULL,
    PRIMARY KEY (queue, number, project)
) WITHOUT ROWID;
INSERT INTO "facts" VALUES('app/main',1,'',0.0,0,'',1798915776242);
INSERT INTO "facts" VALUES('app/main',1,'api',0.0,0,'',1798915776242);
INSERT INTO "facts" VALUES('app/main',1,'lib',0.0,0,'',1798915776242);
INSERT INTO "facts" VALUES('app/main',2,'',0.0,0,'',1798915776579);
INSERT INTO "facts" VALUES('app/main',2,'api',0.0,0,'a26d54d3607eb2fd5717964f4f2aa35a364094c5',1798915776527);
INSERT INTO "facts" VALUES('app/main',2,'lib',0.0,0,'',1798915776579);
INSERT INTO "facts" VALUES('app/main',3,'',0.5,0,'',1798915777239);
INSERT INTO "facts" VALUES('app/main',3,'api',1.0,0,'',1798915777239);
INSERT INTO "facts" VALUES('app/main',3,'lib',0.0,0,'ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',1798915777200);
INSERT INTO "facts" VALUES('app/main',4,'api',0.0,0,'',1798915777325);
INSERT INTO "facts" VALUES('plain',1,'',0.0,0,'',1798915776378);
INSERT INTO "facts" VALUES('plain',2,'',0.0,0,'a26d54d3607eb2fd5717964f4f2aa35a364094c5',1798915776693);
INSERT INTO "facts" VALUES('plain',3,'',1.0,0,'',1798915776774);
INSERT INTO "facts" VALUES('plain',4,'',0.0,0,'',1798915776824);
CREATE TABLE live_requests (
    queue TEXT NOT NULL,
    number BIGINT NOT NULL,
    plan TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (queue, number)
);
INSERT INTO "live_requests" VALUES('app/main',5,'{"api":["ad236438a42aef12df9003075af660eccd2008fb",false]}');
INSERT INTO "live_requests" VALUES('app/main',6,'{}');
CREATE TABLE migrations (number BIGINT PRIMARY KEY);
INSERT INTO "migrations" VALUES(1);
CREATE TABLE nodes (
    node TEXT PRIMARY KEY,
    definitions TEXT NOT NULL,
    expires_at_ms BIGINT NOT NULL
) WITHOUT ROWID;
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    destination TEXT NOT NULL,
    queue TEXT NOT NULL,
    at_ms BIGINT NOT NULL,
    notice TEXT NOT NULL
);
INSERT INTO "outbox" VALUES(1,'b1ef8c7e911ae894b65e1127','app/main',1798915776242,'{"message_id":"msg_d5846210442047cca01f89a24b60b024","queue":"app/main","at_ms":1798915776242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5","event":{"type":"verdict","project":"lib","commit":{"sha":"a26d54d3607eb2fd5717964f4f2aa35a364094c5","author":"Test author","subject":"Change 1","committed_at_ms":1798915776000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(2,'b1ef8c7e911ae894b65e1127','app/main',1798915776242,'{"message_id":"msg_0e1fde19595e4bd29eefcdd868754403","queue":"app/main","at_ms":1798915776242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5","event":{"type":"verdict","project":"api","commit":{"sha":"a26d54d3607eb2fd5717964f4f2aa35a364094c5","author":"Test author","subject":"Change 1","committed_at_ms":1798915776000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(3,'b1ef8c7e911ae894b65e1127','app/main',1798915776242,'{"message_id":"msg_8c6f407e25f547cdb28853a19c520d99","queue":"app/main","at_ms":1798915776242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5","event":{"type":"verdict","project":"","commit":{"sha":"a26d54d3607eb2fd5717964f4f2aa35a364094c5","author":"Test author","subject":"Change 1","committed_at_ms":1798915776000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(4,'b1ef8c7e911ae894b65e1127','plain',1798915776378,'{"message_id":"msg_8fcd1e804fbf48ad99e2848fa84f989d","queue":"plain","at_ms":1798915776378,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5","event":{"type":"verdict","project":"","commit":{"sha":"a26d54d3607eb2fd5717964f4f2aa35a364094c5","author":"Test author","subject":"Change 1","committed_at_ms":1798915776000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(5,'b1ef8c7e911ae894b65e1127','app/main',1798915776527,'{"message_id":"msg_2bdcd27c18a94b02b6cd7c33f834195c","queue":"app/main","at_ms":1798915776527,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"verdict","project":"api","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":2,"degree":0.0,"inherited":true,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(6,'b1ef8c7e911ae894b65e1127','app/main',1798915776579,'{"message_id":"msg_7a7ae9a6bca74e5a9cdf9a53a1d8b2f1","queue":"app/main","at_ms":1798915776579,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"verdict","project":"lib","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":2,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(7,'b1ef8c7e911ae894b65e1127','app/main',1798915776579,'{"message_id":"msg_ef1fa122d17445fb890cd28c45e05815","queue":"app/main","at_ms":1798915776579,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"verdict","project":"","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":2,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(8,'b1ef8c7e911ae894b65e1127','plain',1798915776693,'{"message_id":"msg_96fef7b0c7da4eb78bbd1a04281c3065","queue":"plain","at_ms":1798915776693,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"verdict","project":"","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":2,"degree":0.0,"inherited":true,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(9,'b1ef8c7e911ae894b65e1127','plain',1798915776775,'{"message_id":"msg_cd7ef66f9bcc433da300d89b9f571754","queue":"plain","at_ms":1798915776775,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5","event":{"type":"verdict","project":"","commit":{"sha":"a26d54d3607eb2fd5717964f4f2aa35a364094c5","author":"Test author","subject":"Change 1","committed_at_ms":1798915776000},"number":3,"degree":1.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(10,'b1ef8c7e911ae894b65e1127','plain',1798915776775,'{"message_id":"msg_59e84ac5bb724563b6e854b94c87882a","queue":"plain","at_ms":1798915776775,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"last_green_withdrawn","project":"","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":0,"degree":null,"inherited":false,"detail":"a26d54d3607e was green, and failed when it was built again"},"also":[]}');
INSERT INTO "outbox" VALUES(11,'b1ef8c7e911ae894b65e1127','plain',1798915776775,'{"message_id":"msg_f747d55d7f1b446fa6fa853792d26312","queue":"plain","at_ms":1798915776775,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5","event":{"type":"broke","project":"","commit":{"sha":"a26d54d3607eb2fd5717964f4f2aa35a364094c5","author":"Test author","subject":"Change 1","committed_at_ms":1798915776000},"number":3,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(12,'b1ef8c7e911ae894b65e1127','plain',1798915776824,'{"message_id":"msg_f179eae197894d6dadb179740880a9b9","queue":"plain","at_ms":1798915776824,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"verdict","project":"","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":4,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(13,'b1ef8c7e911ae894b65e1127','plain',1798915776824,'{"message_id":"msg_bb0efe99a2734f5d9daa155f8964fb69","queue":"plain","at_ms":1798915776824,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","event":{"type":"recovered","project":"","commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":4,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(14,'b1ef8c7e911ae894b65e1127','app/main',1798915777200,'{"message_id":"msg_f72a24f05eb84bbbac2c59ca113bcb85","queue":"app/main","at_ms":1798915777200,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6","event":{"type":"verdict","project":"lib","commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"degree":0.0,"inherited":true,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(15,'b1ef8c7e911ae894b65e1127','app/main',1798915777242,'{"message_id":"msg_a012a0f686334a57b237d70ea4d7350d","queue":"app/main","at_ms":1798915777242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6","event":{"type":"verdict","project":"api","commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"degree":1.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(16,'b1ef8c7e911ae894b65e1127','app/main',1798915777242,'{"message_id":"msg_80fcceab14cd47faa5a86d5d61585e79","queue":"app/main","at_ms":1798915777242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6","event":{"type":"verdict","project":"","commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"degree":0.5,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(17,'b1ef8c7e911ae894b65e1127','app/main',1798915777242,'{"message_id":"msg_4dc97aea19ac43209cb8a3f03996f9a3","queue":"app/main","at_ms":1798915777242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6","event":{"type":"broke","project":"","commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(18,'b1ef8c7e911ae894b65e1127','app/main',1798915777242,'{"message_id":"msg_efd468455a0a4bc8a261e3d4891cb91e","queue":"app/main","at_ms":1798915777242,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6","event":{"type":"broke","project":"api","commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO "outbox" VALUES(19,'b1ef8c7e911ae894b65e1127','app/main',1798915777339,'{"message_id":"msg_bb8aa8d7f29f42478f51202ddbbf6622","queue":"app/main","at_ms":1798915777339,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/ad236438a42aef12df9003075af660eccd2008fb","event":{"type":"verdict","project":"api","commit":{"sha":"ad236438a42aef12df9003075af660eccd2008fb","author":"Test author","subject":"Change 5","committed_at_ms":1798915776000},"number":4,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
CREATE TABLE queues (
    queue TEXT PRIMARY KEY,
    definition TEXT NOT NULL DEFAULT '',
    owner TEXT NOT NULL DEFAULT '',
    epoch BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 0,
    state TEXT NOT NULL
);
INSERT INTO "queues" VALUES('app/main','6612c36337c7d119bc38f5f2','vm-e69cdb10',2,33,'{"name":"app/main","definition":"6612c36337c7d119bc38f5f2","owner":"vm-e69cdb10","epoch":2,"revision":32,"generation":1,"generation_opener":0,"last_number":6,"repository":"git.example.com/app","ref":"refs/heads/main","uri_prefix":"git://git.example.com/app/refs%2Fheads%2Fmain/","head":"d320f3f90d6a2ed842171b651eaadfc699de53a6","head_version":4,"tip":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"tip_version":4,"reads":3,"read_at_ms":1798915777121,"read_problem":"","fetch_problem":"","pause":{"action":"pause","target":"","actor":"operator (no token)","reason":"release freeze","at_ms":1798915777689},"undelivered":{"b1ef8c7e911ae894b65e1127":"Notifications to notify[0] (HOOK_URL) are waiting: it answered 503."},"dropped":{}}');
INSERT INTO "queues" VALUES('plain','7c39dd8c14a68498eec438dc','vm-e69cdb10',2,20,'{"name":"plain","definition":"7c39dd8c14a68498eec438dc","owner":"vm-e69cdb10","epoch":2,"revision":20,"generation":2,"generation_opener":3,"last_number":4,"repository":"git.example.com/app","ref":"refs/heads/main","uri_prefix":"git://git.example.com/app/refs%2Fheads%2Fmain/","head":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","head_version":3,"tip":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"tip_version":3,"reads":2,"read_at_ms":1798915776629,"read_problem":"","fetch_problem":"","pause":null,"undelivered":{"b1ef8c7e911ae894b65e1127":"Notifications to notify[0] (HOOK_URL) are waiting: it answered 503."},"dropped":{}}');
CREATE TABLE request_log (
    queue TEXT NOT NULL,
    number BIGINT NOT NULL,
    event_id TEXT NOT NULL,
    timestamp_ms BIGINT NOT NULL,
    request_state TEXT,
    event TEXT,
    outcome_reason TEXT,
    CHECK ((request_state IS NULL) <> (event IS NULL)),
    PRIMARY KEY (queue, number, timestamp_ms, event_id)
) WITHOUT ROWID;
INSERT INTO "request_log" VALUES('app/main',1,'1-00001',1798915776148,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00002',1798915776203,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00003',1798915776203,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00004',1798915776203,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00005',1798915776237,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00006',1798915776240,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00007',1798915776242,'succeeded',NULL,'build_succeeded');
INSERT INTO "request_log" VALUES('app/main',1,'1-00008',1798915776242,NULL,'validation_fact_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',1,'1-00009',1798915776242,NULL,'project_facts_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',2,'2-00001',1798915776457,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',2,'2-00002',1798915776523,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',2,'2-00003',1798915776523,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('app/main',2,'2-00004',1798915776575,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('app/main',2,'2-00005',1798915776579,'succeeded',NULL,'build_succeeded');
INSERT INTO "request_log" VALUES('app/main',2,'2-00006',1798915776579,NULL,'validation_fact_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',2,'2-00007',1798915776579,NULL,'project_facts_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',3,'3-00001',1798915777121,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',3,'3-00002',1798915777194,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',3,'3-00003',1798915777194,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('app/main',3,'3-00004',1798915777228,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('app/main',3,'3-00005',1798915777242,'failed',NULL,'build_failed');
INSERT INTO "request_log" VALUES('app/main',3,'3-00006',1798915777242,NULL,'validation_fact_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',3,'3-00007',1798915777242,NULL,'project_facts_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',4,'4-00001',1798915777244,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',4,'4-00002',1798915777258,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',4,'4-00003',1798915777258,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('app/main',4,'4-00004',1798915777320,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('app/main',4,'4-00005',1798915777339,'succeeded',NULL,'build_succeeded');
INSERT INTO "request_log" VALUES('app/main',4,'4-00006',1798915777339,NULL,'project_facts_recorded',NULL);
INSERT INTO "request_log" VALUES('app/main',5,'5-00001',1798915777339,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',5,'5-00002',1798915777365,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('app/main',5,'5-00003',1798915777365,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('app/main',6,'6-00001',1798915777673,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',1,'1-00001',1798915776291,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',1,'1-00002',1798915776347,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',1,'1-00003',1798915776347,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('plain',1,'1-00004',1798915776375,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('plain',1,'1-00005',1798915776378,'succeeded',NULL,'build_succeeded');
INSERT INTO "request_log" VALUES('plain',1,'1-00006',1798915776378,NULL,'validation_fact_recorded',NULL);
INSERT INTO "request_log" VALUES('plain',2,'2-00001',1798915776629,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',2,'2-00002',1798915776688,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',2,'2-00003',1798915776693,'succeeded',NULL,'build_succeeded');
INSERT INTO "request_log" VALUES('plain',2,'2-00004',1798915776693,NULL,'validation_fact_recorded',NULL);
INSERT INTO "request_log" VALUES('plain',3,'3-00001',1798915776730,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',3,'3-00002',1798915776735,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',3,'3-00003',1798915776735,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('plain',3,'3-00004',1798915776766,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('plain',3,'3-00005',1798915776775,'failed',NULL,'build_failed');
INSERT INTO "request_log" VALUES('plain',3,'3-00006',1798915776775,NULL,'validation_fact_recorded',NULL);
INSERT INTO "request_log" VALUES('plain',4,'4-00001',1798915776781,'accepted',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',4,'4-00002',1798915776786,'processing',NULL,NULL);
INSERT INTO "request_log" VALUES('plain',4,'4-00003',1798915776786,NULL,'build_triggered',NULL);
INSERT INTO "request_log" VALUES('plain',4,'4-00004',1798915776817,NULL,'build_finished',NULL);
INSERT INTO "request_log" VALUES('plain',4,'4-00005',1798915776824,'succeeded',NULL,'build_succeeded');
INSERT INTO "request_log" VALUES('plain',4,'4-00006',1798915776824,NULL,'validation_fact_recorded',NULL);
CREATE TABLE request_uris (
    queue TEXT NOT NULL,
    change_uri TEXT NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (queue, change_uri, number)
) WITHOUT ROWID;
INSERT INTO "request_uris" VALUES('app/main','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5',1);
INSERT INTO "request_uris" VALUES('app/main','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5',6);
INSERT INTO "request_uris" VALUES('app/main','git://git.example.com/app/refs%2Fheads%2Fmain/ad236438a42aef12df9003075af660eccd2008fb',4);
INSERT INTO "request_uris" VALUES('app/main','git://git.example.com/app/refs%2Fheads%2Fmain/b6200e5f745fbe4fb74b62cb7466ff8874942ba6',5);
INSERT INTO "request_uris" VALUES('app/main','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',2);
INSERT INTO "request_uris" VALUES('app/main','git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6',3);
INSERT INTO "request_uris" VALUES('plain','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5',1);
INSERT INTO "request_uris" VALUES('plain','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5',3);
INSERT INTO "request_uris" VALUES('plain','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',2);
INSERT INTO "request_uris" VALUES('plain','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',4);
CREATE TABLE requests (
    queue TEXT NOT NULL,
    number BIGINT NOT NULL,
    request_id TEXT NOT NULL,
    sha TEXT NOT NULL,
    change_uri TEXT NOT NULL,
    cause TEXT NOT NULL,
    project TEXT NOT NULL,
    accepted_at_ms BIGINT NOT NULL CHECK (accepted_at_ms >= 0),
    state_updated_at_ms BIGINT NOT NULL,
    updated_at_ms BIGINT NOT NULL,
    request_state TEXT NOT NULL,
    outcome_reason TEXT NOT NULL,
    base_uri TEXT NOT NULL,
    generation BIGINT NOT NULL,
    cancelled_by TEXT NOT NULL,
    PRIMARY KEY (queue, number)
) WITHOUT ROWID;
INSERT INTO "requests" VALUES('app/main',1,'request/app/main/1','a26d54d3607eb2fd5717964f4f2aa35a364094c5','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5','head','',1798915776148,1798915776242,1798915776242,'succeeded','build_succeeded','',1,'');
INSERT INTO "requests" VALUES('app/main',2,'request/app/main/2','ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','head','',1798915776457,1798915776579,1798915776579,'succeeded','build_succeeded','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5',1,'');
INSERT INTO "requests" VALUES('app/main',3,'request/app/main/3','d320f3f90d6a2ed842171b651eaadfc699de53a6','git://git.example.com/app/refs%2Fheads%2Fmain/d320f3f90d6a2ed842171b651eaadfc699de53a6','head','',1798915777121,1798915777242,1798915777242,'failed','build_failed','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',1,'');
INSERT INTO "requests" VALUES('app/main',4,'request/app/main/4','ad236438a42aef12df9003075af660eccd2008fb','git://git.example.com/app/refs%2Fheads%2Fmain/ad236438a42aef12df9003075af660eccd2008fb','search','api',1798915777244,1798915777339,1798915777339,'succeeded','build_succeeded','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',1,'');
INSERT INTO "requests" VALUES('app/main',5,'request/app/main/5','b6200e5f745fbe4fb74b62cb7466ff8874942ba6','git://git.example.com/app/refs%2Fheads%2Fmain/b6200e5f745fbe4fb74b62cb7466ff8874942ba6','search','api',1798915777339,1798915777365,1798915777365,'processing','','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb',1,'');
INSERT INTO "requests" VALUES('app/main',6,'request/app/main/6','a26d54d3607eb2fd5717964f4f2aa35a364094c5','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5','revalidation','',1798915777673,1798915777673,1798915777673,'accepted','','',0,'');
INSERT INTO "requests" VALUES('plain',1,'request/plain/1','a26d54d3607eb2fd5717964f4f2aa35a364094c5','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5','head','',1798915776291,1798915776378,1798915776378,'succeeded','build_succeeded','',1,'');
INSERT INTO "requests" VALUES('plain',2,'request/plain/2','ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','head','',1798915776629,1798915776693,1798915776693,'succeeded','build_succeeded','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5',1,'');
INSERT INTO "requests" VALUES('plain',3,'request/plain/3','a26d54d3607eb2fd5717964f4f2aa35a364094c5','git://git.example.com/app/refs%2Fheads%2Fmain/a26d54d3607eb2fd5717964f4f2aa35a364094c5','revalidation','',1798915776730,1798915776775,1798915776775,'failed','build_failed','',2,'');
INSERT INTO "requests" VALUES('plain',4,'request/plain/4','ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','git://git.example.com/app/refs%2Fheads%2Fmain/ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb','head','',1798915776781,1798915776824,1798915776824,'succeeded','build_succeeded','',2,'');
CREATE TABLE scopes (
    queue TEXT NOT NULL,
    project TEXT NOT NULL,
    standing TEXT,
    search TEXT,
    promotion TEXT,
    PRIMARY KEY (queue, project)
);
INSERT INTO "scopes" VALUES('app/main','','{"last_green":{"commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":2,"generation":1,"cause":"head","at_ms":1798915776579},"broken":{"commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"generation":1,"cause":"head","at_ms":1798915777239},"withdrawn":"","green_generation":1,"lag_commits":6,"behind_since_ms":1798915777186,"red":true,"stalled":false}',NULL,'{"ref":"refs/heads/verified","sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","problem":"","behind_since_ms":0,"stalled":false}');
INSERT INTO "scopes" VALUES('app/main','lib','{"last_green":{"commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"generation":1,"cause":"head","at_ms":1798915777200},"broken":null,"withdrawn":"","green_generation":1,"lag_commits":0,"behind_since_ms":0,"red":false,"stalled":false}',NULL,NULL);
INSERT INTO "scopes" VALUES('app/main','api','{"last_green":{"commit":{"sha":"ad236438a42aef12df9003075af660eccd2008fb","author":"Test author","subject":"Change 5","committed_at_ms":1798915776000},"number":4,"generation":1,"cause":"search","at_ms":1798915777325},"broken":{"commit":{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000},"number":3,"generation":1,"cause":"head","at_ms":1798915777239},"withdrawn":"","green_generation":1,"lag_commits":3,"behind_since_ms":1798915777121,"red":true,"stalled":false}','{"line":[{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},{"sha":"352d3975f5627e1a7816ca48f59ded34034b1fac","author":"Test author","subject":"Change 3","committed_at_ms":1798915776000},{"sha":"6741245f40731bb3f412b3b2daf622dfac146cde","author":"Test author","subject":"Change 4","committed_at_ms":1798915776000},{"sha":"ad236438a42aef12df9003075af660eccd2008fb","author":"Test author","subject":"Change 5","committed_at_ms":1798915776000},{"sha":"b6200e5f745fbe4fb74b62cb7466ff8874942ba6","author":"Test author","subject":"Change 6","committed_at_ms":1798915776000},{"sha":"cbdddd7e71aed2784660e73b4e864632b1e4c269","author":"Test author","subject":"Change 7","committed_at_ms":1798915777000},{"sha":"d320f3f90d6a2ed842171b651eaadfc699de53a6","author":"Test author","subject":"Change 8","committed_at_ms":1798915777000}],"number":3,"generation":1,"trials":[[6,"failed",3],[3,"passed",4]],"try_first":null,"probe_number":5,"probe_place":4,"finding":null}',NULL);
INSERT INTO "scopes" VALUES('plain','','{"last_green":{"commit":{"sha":"ce00ba9d24d3d73422c9cb8380fd22a8e49c26bb","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915776000},"number":4,"generation":2,"cause":"head","at_ms":1798915776824},"broken":null,"withdrawn":"a26d54d3607e was green, and failed when it was built again","green_generation":2,"lag_commits":0,"behind_since_ms":0,"red":false,"stalled":false}',NULL,NULL);
CREATE INDEX build_logs_by_age ON build_logs (started_at_ms);
CREATE INDEX outbox_in_order ON outbox (destination, id);
CREATE INDEX outbox_by_queue ON outbox (destination, queue, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',19);
COMMIT;
