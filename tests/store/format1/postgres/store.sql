SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.now_ms() RETURNS bigint
    LANGUAGE sql
    AS $$SELECT (extract(epoch FROM clock_timestamp()) * 1000)::BIGINT$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.acceptances (
    queue text NOT NULL COLLATE pg_catalog."C",
    accepted_at_ms bigint NOT NULL,
    request_id text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL
);
CREATE TABLE public.actions (
    queue text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL
);
CREATE TABLE public.build_logs (
    correlation_key text NOT NULL COLLATE pg_catalog."C",
    end_offset bigint NOT NULL,
    start_offset bigint NOT NULL,
    started_at_ms bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.builds (
    queue text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    "position" bigint NOT NULL,
    project text NOT NULL COLLATE pg_catalog."C",
    base_sha text NOT NULL COLLATE pg_catalog."C",
    correlation_key text NOT NULL COLLATE pg_catalog."C",
    started_at_ms bigint NOT NULL,
    finished_at_ms bigint NOT NULL,
    result text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    handle text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    log_bytes bigint NOT NULL
);
CREATE TABLE public.facts (
    queue text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    project text NOT NULL COLLATE pg_catalog."C",
    degree double precision NOT NULL,
    flaky bigint NOT NULL,
    inherited_from text NOT NULL COLLATE pg_catalog."C",
    recorded_at_ms bigint NOT NULL,
    CONSTRAINT facts_degree_check CHECK (((degree >= (0)::double precision) AND (degree <= (1)::double precision)))
);
CREATE TABLE public.live_requests (
    queue text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    plan text DEFAULT '{}'::text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.migrations (
    number bigint NOT NULL
);
CREATE TABLE public.nodes (
    node text NOT NULL COLLATE pg_catalog."C",
    definitions text NOT NULL COLLATE pg_catalog."C",
    expires_at_ms bigint NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    destination text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    at_ms bigint NOT NULL,
    notice text NOT NULL COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.queues (
    queue text NOT NULL COLLATE pg_catalog."C",
    definition text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    owner text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    epoch bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.request_log (
    queue text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    timestamp_ms bigint NOT NULL,
    request_state text COLLATE pg_catalog."C",
    event text COLLATE pg_catalog."C",
    outcome_reason text COLLATE pg_catalog."C",
    CONSTRAINT request_log_check CHECK (((request_state IS NULL) <> (event IS NULL)))
);
CREATE TABLE public.request_uris (
    queue text NOT NULL COLLATE pg_catalog."C",
    change_uri text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL
);
CREATE TABLE public.requests (
    queue text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    request_id text NOT NULL COLLATE pg_catalog."C",
    sha text NOT NULL COLLATE pg_catalog."C",
    change_uri text NOT NULL COLLATE pg_catalog."C",
    cause text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    accepted_at_ms bigint NOT NULL,
    state_updated_at_ms bigint NOT NULL,
    updated_at_ms bigint NOT NULL,
    request_state text NOT NULL COLLATE pg_catalog."C",
    outcome_reason text NOT NULL COLLATE pg_catalog."C",
    base_uri text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL,
    cancelled_by text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT requests_accepted_at_ms_check CHECK ((accepted_at_ms >= 0))
);
CREATE TABLE public.scopes (
    queue text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    standing text COLLATE pg_catalog."C",
    search text COLLATE pg_catalog."C",
    promotion text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.acceptances VALUES ('app/main', 1798915781319, 'request/app/main/1', 1);
INSERT INTO public.acceptances VALUES ('plain', 1798915781571, 'request/plain/1', 1);
INSERT INTO public.acceptances VALUES ('app/main', 1798915781709, 'request/app/main/2', 2);
INSERT INTO public.acceptances VALUES ('plain', 1798915781841, 'request/plain/2', 2);
INSERT INTO public.acceptances VALUES ('plain', 1798915781954, 'request/plain/3', 3);
INSERT INTO public.acceptances VALUES ('plain', 1798915782023, 'request/plain/4', 4);
INSERT INTO public.acceptances VALUES ('app/main', 1798915782186, 'request/app/main/3', 3);
INSERT INTO public.acceptances VALUES ('app/main', 1798915782332, 'request/app/main/4', 4);
INSERT INTO public.acceptances VALUES ('app/main', 1798915782395, 'request/app/main/5', 5);
INSERT INTO public.acceptances VALUES ('app/main', 1798915782722, 'request/app/main/6', 6);
INSERT INTO public.actions VALUES ('plain', 12, 'revalidate', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'operator (no token)', '', 1798915781954);
INSERT INTO public.actions VALUES ('app/main', 32, 'revalidate', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'operator (no token)', 'a second look', 1798915782722);
INSERT INTO public.actions VALUES ('app/main', 33, 'pause', '', 'operator (no token)', 'release freeze', 1798915782729);
INSERT INTO public.build_logs VALUES ('650b19bf71a340a6a07e6c98c805027b', 50, 0, 1798915781419, '\x6275696c64696e6720383164393138353934613864636565316236323762393165653933383538653966336134636138650a');
INSERT INTO public.build_logs VALUES ('51841b409dd34956a0261db8c2e01c05', 50, 0, 1798915781419, '\x6275696c64696e6720383164393138353934613864636565316236323762393165653933383538653966336134636138650a');
INSERT INTO public.build_logs VALUES ('90781463d3f448c8b04f6cdf71d3166c', 50, 0, 1798915781632, '\x6275696c64696e6720383164393138353934613864636565316236323762393165653933383538653966336134636138650a');
INSERT INTO public.build_logs VALUES ('06f5479ef426426aa259a6a3c84efea0', 50, 0, 1798915781770, '\x6275696c64696e6720313833393434383963333066663739333062663562306638666532656565653534616136633035330a');
INSERT INTO public.build_logs VALUES ('d1bbf87b7c7841148ef15192bdb95acc', 50, 0, 1798915781967, '\x6275696c64696e6720383164393138353934613864636565316236323762393165653933383538653966336134636138650a');
INSERT INTO public.build_logs VALUES ('d5f14f5485f34e4fa1f0fc89a6c90b73', 50, 0, 1798915782031, '\x6275696c64696e6720313833393434383963333066663739333062663562306638666532656565653534616136633035330a');
INSERT INTO public.build_logs VALUES ('8dc59839f43c4d8e8e63fe501ff71ea9', 50, 0, 1798915782276, '\x6275696c64696e6720313863303563316364303034653432633865353366346661303865366265303132393930313864650a');
INSERT INTO public.build_logs VALUES ('8669997ad92044e5aad144b79eb6bbd7', 50, 0, 1798915782347, '\x6275696c64696e6720616662336462343634363036306136313134633938643363313866303635646564393165393761390a');
INSERT INTO public.build_logs VALUES ('0908cc72c40c4fd6a31083d6ccb99ff4', 50, 0, 1798915782416, '\x6275696c64696e6720353264643838663639643062643338626661326439323566376130636130353466633635633837360a');
INSERT INTO public.builds VALUES ('app/main', 1, 2, 'api', '', '650b19bf71a340a6a07e6c98c805027b', 1798915781419, 1798915781464, 'passed', '', '', '', 50);
INSERT INTO public.builds VALUES ('app/main', 1, 1, 'lib', '', '51841b409dd34956a0261db8c2e01c05', 1798915781419, 1798915781475, 'passed', '', '', '', 50);
INSERT INTO public.builds VALUES ('plain', 1, 1, '', '', '90781463d3f448c8b04f6cdf71d3166c', 1798915781632, 1798915781661, 'passed', '', '', '', 50);
INSERT INTO public.builds VALUES ('app/main', 2, 1, 'lib', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', '06f5479ef426426aa259a6a3c84efea0', 1798915781770, 1798915781805, 'passed', '', '', '', 50);
INSERT INTO public.builds VALUES ('plain', 3, 1, '', '', 'd1bbf87b7c7841148ef15192bdb95acc', 1798915781967, 1798915782001, 'failed', 'exit status 1', '', '', 50);
INSERT INTO public.builds VALUES ('plain', 4, 1, '', '', 'd5f14f5485f34e4fa1f0fc89a6c90b73', 1798915782031, 1798915782058, 'passed', '', '', '', 50);
INSERT INTO public.builds VALUES ('app/main', 3, 1, 'api', '18394489c30ff7930bf5b0f8fe2eeee54aa6c053', '8dc59839f43c4d8e8e63fe501ff71ea9', 1798915782276, 1798915782313, 'failed', 'exit status 1', '', '', 50);
INSERT INTO public.builds VALUES ('app/main', 4, 1, 'api', '18394489c30ff7930bf5b0f8fe2eeee54aa6c053', '8669997ad92044e5aad144b79eb6bbd7', 1798915782347, 1798915782382, 'passed', '', '', '', 50);
INSERT INTO public.builds VALUES ('app/main', 5, 1, 'api', 'afb3db4646060a6114c98d3c18f065ded91e97a9', '0908cc72c40c4fd6a31083d6ccb99ff4', 1798915782416, 0, '', '', '', '', 50);
INSERT INTO public.facts VALUES ('app/main', 1, 'api', 0, 0, '', 1798915781481);
INSERT INTO public.facts VALUES ('app/main', 1, 'lib', 0, 0, '', 1798915781524);
INSERT INTO public.facts VALUES ('app/main', 1, '', 0, 0, '', 1798915781524);
INSERT INTO public.facts VALUES ('plain', 1, '', 0, 0, '', 1798915781664);
INSERT INTO public.facts VALUES ('app/main', 2, 'api', 0, 0, '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 1798915781782);
INSERT INTO public.facts VALUES ('app/main', 2, 'lib', 0, 0, '', 1798915781814);
INSERT INTO public.facts VALUES ('app/main', 2, '', 0, 0, '', 1798915781814);
INSERT INTO public.facts VALUES ('plain', 2, '', 0, 0, '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 1798915781904);
INSERT INTO public.facts VALUES ('plain', 3, '', 1, 0, '', 1798915782010);
INSERT INTO public.facts VALUES ('plain', 4, '', 0, 0, '', 1798915782064);
INSERT INTO public.facts VALUES ('app/main', 3, 'lib', 0, 0, '18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 1798915782285);
INSERT INTO public.facts VALUES ('app/main', 3, 'api', 1, 0, '', 1798915782318);
INSERT INTO public.facts VALUES ('app/main', 3, '', 0.5, 0, '', 1798915782318);
INSERT INTO public.facts VALUES ('app/main', 4, 'api', 0, 0, '', 1798915782389);
INSERT INTO public.live_requests VALUES ('app/main', 5, '{"api":["afb3db4646060a6114c98d3c18f065ded91e97a9",false]}');
INSERT INTO public.live_requests VALUES ('app/main', 6, '{}');
INSERT INTO public.migrations VALUES (1);
INSERT INTO public.nodes VALUES ('vm-ec140c5e', '{"app/main":"a035b17e71d94663cf27cd87","plain":"259f8772b8489bb51ad259bf"}', 1798915791276);
INSERT INTO public.outbox VALUES (1, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915781486, '{"message_id":"msg_6cb8ba60e2484f88af8a9a23a0eab3f0","queue":"app/main","at_ms":1798915781486,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e","event":{"type":"verdict","project":"api","commit":{"sha":"81d918594a8dcee1b627b91ee93858e9f3a4ca8e","author":"Test author","subject":"Change 1","committed_at_ms":1798915781000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (2, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915781524, '{"message_id":"msg_e00ef8e93a464d80b0c2584a984d67dc","queue":"app/main","at_ms":1798915781524,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e","event":{"type":"verdict","project":"lib","commit":{"sha":"81d918594a8dcee1b627b91ee93858e9f3a4ca8e","author":"Test author","subject":"Change 1","committed_at_ms":1798915781000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (3, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915781524, '{"message_id":"msg_4acac6178be9486ab0a62d83655526a6","queue":"app/main","at_ms":1798915781524,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e","event":{"type":"verdict","project":"","commit":{"sha":"81d918594a8dcee1b627b91ee93858e9f3a4ca8e","author":"Test author","subject":"Change 1","committed_at_ms":1798915781000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (4, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915781665, '{"message_id":"msg_60647978bde64e2b942d0a5b6076defc","queue":"plain","at_ms":1798915781665,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e","event":{"type":"verdict","project":"","commit":{"sha":"81d918594a8dcee1b627b91ee93858e9f3a4ca8e","author":"Test author","subject":"Change 1","committed_at_ms":1798915781000},"number":1,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (5, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915781784, '{"message_id":"msg_b7032be3ad5449b89663cb786fa09d46","queue":"app/main","at_ms":1798915781784,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"verdict","project":"api","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":2,"degree":0.0,"inherited":true,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (6, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915781815, '{"message_id":"msg_45126928fb5b4bd888163613cc75a0d5","queue":"app/main","at_ms":1798915781815,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"verdict","project":"lib","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":2,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (7, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915781815, '{"message_id":"msg_b27041573a8a4aba88cdee3485be8b67","queue":"app/main","at_ms":1798915781815,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"verdict","project":"","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":2,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (8, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915781904, '{"message_id":"msg_de50d0a1d4894b4f8b2724aedb7312a3","queue":"plain","at_ms":1798915781904,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"verdict","project":"","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":2,"degree":0.0,"inherited":true,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (9, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915782011, '{"message_id":"msg_5b24902ea2b641088ce7cdcab3f2431f","queue":"plain","at_ms":1798915782011,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e","event":{"type":"verdict","project":"","commit":{"sha":"81d918594a8dcee1b627b91ee93858e9f3a4ca8e","author":"Test author","subject":"Change 1","committed_at_ms":1798915781000},"number":3,"degree":1.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (10, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915782011, '{"message_id":"msg_1f803161bb3e489798ac4d4f577bd19e","queue":"plain","at_ms":1798915782011,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"last_green_withdrawn","project":"","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":0,"degree":null,"inherited":false,"detail":"81d918594a8d was green, and failed when it was built again"},"also":[]}');
INSERT INTO public.outbox VALUES (11, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915782011, '{"message_id":"msg_91aabfb2df28458d8fa1fbbc1c038742","queue":"plain","at_ms":1798915782011,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e","event":{"type":"broke","project":"","commit":{"sha":"81d918594a8dcee1b627b91ee93858e9f3a4ca8e","author":"Test author","subject":"Change 1","committed_at_ms":1798915781000},"number":3,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (12, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915782064, '{"message_id":"msg_52df0acbc932469b8e16de7d55a4666b","queue":"plain","at_ms":1798915782064,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"verdict","project":"","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":4,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (13, 'b1ef8c7e911ae894b65e1127', 'plain', 1798915782064, '{"message_id":"msg_9bda5fcaed6a4060996767f0d1e6caef","queue":"plain","at_ms":1798915782064,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053","event":{"type":"recovered","project":"","commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":4,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (14, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915782287, '{"message_id":"msg_b34619de7d6541beb3ce05b5ba768c10","queue":"app/main","at_ms":1798915782287,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de","event":{"type":"verdict","project":"lib","commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"degree":0.0,"inherited":true,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (15, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915782324, '{"message_id":"msg_fc0339766d4d430da14db306ef78864c","queue":"app/main","at_ms":1798915782324,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de","event":{"type":"verdict","project":"api","commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"degree":1.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (16, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915782324, '{"message_id":"msg_566a0f5e5e2641cebc130b8dd8aa1c13","queue":"app/main","at_ms":1798915782324,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de","event":{"type":"verdict","project":"","commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"degree":0.5,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (17, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915782324, '{"message_id":"msg_abb54169142b467199f7a899cd7d294c","queue":"app/main","at_ms":1798915782324,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de","event":{"type":"broke","project":"","commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (18, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915782324, '{"message_id":"msg_0e24b4613c9048c3a34116306fdcf253","queue":"app/main","at_ms":1798915782324,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de","event":{"type":"broke","project":"api","commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"degree":null,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.outbox VALUES (19, 'b1ef8c7e911ae894b65e1127', 'app/main', 1798915782395, '{"message_id":"msg_ef9278e24ba64f9ca62efe789d3073eb","queue":"app/main","at_ms":1798915782395,"change_uri":"git://git.example.com/app/refs%2Fheads%2Fmain/afb3db4646060a6114c98d3c18f065ded91e97a9","event":{"type":"verdict","project":"api","commit":{"sha":"afb3db4646060a6114c98d3c18f065ded91e97a9","author":"Test author","subject":"Change 5","committed_at_ms":1798915782000},"number":4,"degree":0.0,"inherited":false,"detail":""},"also":[]}');
INSERT INTO public.queues VALUES ('app/main', 'a035b17e71d94663cf27cd87', 'vm-ec140c5e', 2, 34, '{"name":"app/main","definition":"a035b17e71d94663cf27cd87","owner":"vm-ec140c5e","epoch":2,"revision":33,"generation":1,"generation_opener":0,"last_number":6,"repository":"git.example.com/app","ref":"refs/heads/main","uri_prefix":"git://git.example.com/app/refs%2Fheads%2Fmain/","head":"18c05c1cd004e42c8e53f4fa08e6be01299018de","head_version":4,"tip":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"tip_version":4,"reads":3,"read_at_ms":1798915782186,"read_problem":"","fetch_problem":"","pause":{"action":"pause","target":"","actor":"operator (no token)","reason":"release freeze","at_ms":1798915782729},"undelivered":{"b1ef8c7e911ae894b65e1127":"Notifications to notify[0] (HOOK_URL) are waiting: it answered 503."},"dropped":{}}');
INSERT INTO public.queues VALUES ('plain', '259f8772b8489bb51ad259bf', 'vm-ec140c5e', 2, 20, '{"name":"plain","definition":"259f8772b8489bb51ad259bf","owner":"vm-ec140c5e","epoch":2,"revision":20,"generation":2,"generation_opener":3,"last_number":4,"repository":"git.example.com/app","ref":"refs/heads/main","uri_prefix":"git://git.example.com/app/refs%2Fheads%2Fmain/","head":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","head_version":3,"tip":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"tip_version":3,"reads":2,"read_at_ms":1798915781841,"read_problem":"","fetch_problem":"","pause":null,"undelivered":{"b1ef8c7e911ae894b65e1127":"Notifications to notify[0] (HOOK_URL) are waiting: it answered 503."},"dropped":{}}');
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00001', 1798915781319, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00002', 1798915781419, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00003', 1798915781419, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00004', 1798915781419, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00005', 1798915781464, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00006', 1798915781475, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00007', 1798915781524, 'succeeded', NULL, 'build_succeeded');
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00008', 1798915781524, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 1, '1-00009', 1798915781524, NULL, 'project_facts_recorded', NULL);
INSERT INTO public.request_log VALUES ('plain', 1, '1-00001', 1798915781571, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 1, '1-00002', 1798915781632, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 1, '1-00003', 1798915781632, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('plain', 1, '1-00004', 1798915781661, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('plain', 1, '1-00005', 1798915781665, 'succeeded', NULL, 'build_succeeded');
INSERT INTO public.request_log VALUES ('plain', 1, '1-00006', 1798915781665, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00001', 1798915781709, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00002', 1798915781770, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00003', 1798915781770, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00004', 1798915781805, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00005', 1798915781815, 'succeeded', NULL, 'build_succeeded');
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00006', 1798915781815, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 2, '2-00007', 1798915781815, NULL, 'project_facts_recorded', NULL);
INSERT INTO public.request_log VALUES ('plain', 2, '2-00001', 1798915781841, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 2, '2-00002', 1798915781898, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 2, '2-00003', 1798915781904, 'succeeded', NULL, 'build_succeeded');
INSERT INTO public.request_log VALUES ('plain', 2, '2-00004', 1798915781904, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('plain', 3, '3-00001', 1798915781954, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 3, '3-00002', 1798915781967, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 3, '3-00003', 1798915781967, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('plain', 3, '3-00004', 1798915782001, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('plain', 3, '3-00005', 1798915782011, 'failed', NULL, 'build_failed');
INSERT INTO public.request_log VALUES ('plain', 3, '3-00006', 1798915782011, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('plain', 4, '4-00001', 1798915782023, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 4, '4-00002', 1798915782031, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('plain', 4, '4-00003', 1798915782031, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('plain', 4, '4-00004', 1798915782058, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('plain', 4, '4-00005', 1798915782064, 'succeeded', NULL, 'build_succeeded');
INSERT INTO public.request_log VALUES ('plain', 4, '4-00006', 1798915782064, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00001', 1798915782186, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00002', 1798915782276, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00003', 1798915782276, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00004', 1798915782313, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00005', 1798915782324, 'failed', NULL, 'build_failed');
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00006', 1798915782324, NULL, 'validation_fact_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 3, '3-00007', 1798915782324, NULL, 'project_facts_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 4, '4-00001', 1798915782332, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 4, '4-00002', 1798915782347, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 4, '4-00003', 1798915782347, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('app/main', 4, '4-00004', 1798915782382, NULL, 'build_finished', NULL);
INSERT INTO public.request_log VALUES ('app/main', 4, '4-00005', 1798915782395, 'succeeded', NULL, 'build_succeeded');
INSERT INTO public.request_log VALUES ('app/main', 4, '4-00006', 1798915782395, NULL, 'project_facts_recorded', NULL);
INSERT INTO public.request_log VALUES ('app/main', 5, '5-00001', 1798915782395, 'accepted', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 5, '5-00002', 1798915782416, 'processing', NULL, NULL);
INSERT INTO public.request_log VALUES ('app/main', 5, '5-00003', 1798915782416, NULL, 'build_triggered', NULL);
INSERT INTO public.request_log VALUES ('app/main', 6, '6-00001', 1798915782722, 'accepted', NULL, NULL);
INSERT INTO public.request_uris VALUES ('app/main', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 1);
INSERT INTO public.request_uris VALUES ('plain', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 1);
INSERT INTO public.request_uris VALUES ('app/main', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 2);
INSERT INTO public.request_uris VALUES ('plain', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 2);
INSERT INTO public.request_uris VALUES ('plain', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 3);
INSERT INTO public.request_uris VALUES ('plain', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 4);
INSERT INTO public.request_uris VALUES ('app/main', 'git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de', 3);
INSERT INTO public.request_uris VALUES ('app/main', 'git://git.example.com/app/refs%2Fheads%2Fmain/afb3db4646060a6114c98d3c18f065ded91e97a9', 4);
INSERT INTO public.request_uris VALUES ('app/main', 'git://git.example.com/app/refs%2Fheads%2Fmain/52dd88f69d0bd38bfa2d925f7a0ca054fc65c876', 5);
INSERT INTO public.request_uris VALUES ('app/main', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 6);
INSERT INTO public.requests VALUES ('app/main', 4, 'request/app/main/4', 'afb3db4646060a6114c98d3c18f065ded91e97a9', 'git://git.example.com/app/refs%2Fheads%2Fmain/afb3db4646060a6114c98d3c18f065ded91e97a9', 'search', 'api', 1798915782332, 1798915782395, 1798915782395, 'succeeded', 'build_succeeded', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 1, '');
INSERT INTO public.requests VALUES ('app/main', 1, 'request/app/main/1', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'head', '', 1798915781319, 1798915781524, 1798915781524, 'succeeded', 'build_succeeded', '', 1, '');
INSERT INTO public.requests VALUES ('app/main', 5, 'request/app/main/5', '52dd88f69d0bd38bfa2d925f7a0ca054fc65c876', 'git://git.example.com/app/refs%2Fheads%2Fmain/52dd88f69d0bd38bfa2d925f7a0ca054fc65c876', 'search', 'api', 1798915782395, 1798915782416, 1798915782416, 'processing', '', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 1, '');
INSERT INTO public.requests VALUES ('plain', 1, 'request/plain/1', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'head', '', 1798915781571, 1798915781665, 1798915781665, 'succeeded', 'build_succeeded', '', 1, '');
INSERT INTO public.requests VALUES ('app/main', 6, 'request/app/main/6', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'revalidation', '', 1798915782722, 1798915782722, 1798915782722, 'accepted', '', '', 0, '');
INSERT INTO public.requests VALUES ('app/main', 2, 'request/app/main/2', '18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 'head', '', 1798915781709, 1798915781815, 1798915781815, 'succeeded', 'build_succeeded', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 1, '');
INSERT INTO public.requests VALUES ('plain', 2, 'request/plain/2', '18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 'head', '', 1798915781841, 1798915781904, 1798915781904, 'succeeded', 'build_succeeded', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 1, '');
INSERT INTO public.requests VALUES ('plain', 3, 'request/plain/3', '81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'git://git.example.com/app/refs%2Fheads%2Fmain/81d918594a8dcee1b627b91ee93858e9f3a4ca8e', 'revalidation', '', 1798915781954, 1798915782011, 1798915782011, 'failed', 'build_failed', '', 2, '');
INSERT INTO public.requests VALUES ('plain', 4, 'request/plain/4', '18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 'head', '', 1798915782023, 1798915782064, 1798915782064, 'succeeded', 'build_succeeded', '', 2, '');
INSERT INTO public.requests VALUES ('app/main', 3, 'request/app/main/3', '18c05c1cd004e42c8e53f4fa08e6be01299018de', 'git://git.example.com/app/refs%2Fheads%2Fmain/18c05c1cd004e42c8e53f4fa08e6be01299018de', 'head', '', 1798915782186, 1798915782324, 1798915782324, 'failed', 'build_failed', 'git://git.example.com/app/refs%2Fheads%2Fmain/18394489c30ff7930bf5b0f8fe2eeee54aa6c053', 1, '');
INSERT INTO public.scopes VALUES ('plain', '', '{"last_green":{"commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":4,"generation":2,"cause":"head","at_ms":1798915782064},"broken":null,"withdrawn":"81d918594a8d was green, and failed when it was built again","green_generation":2,"lag_commits":0,"behind_since_ms":0,"red":false,"stalled":false}', NULL, NULL);
INSERT INTO public.scopes VALUES ('app/main', 'lib', '{"last_green":{"commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"generation":1,"cause":"head","at_ms":1798915782285},"broken":null,"withdrawn":"","green_generation":1,"lag_commits":0,"behind_since_ms":0,"red":false,"stalled":false}', NULL, NULL);
INSERT INTO public.scopes VALUES ('app/main', '', '{"last_green":{"commit":{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},"number":2,"generation":1,"cause":"head","at_ms":1798915781814},"broken":{"commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"generation":1,"cause":"head","at_ms":1798915782318},"withdrawn":"","green_generation":1,"lag_commits":6,"behind_since_ms":1798915782251,"red":true,"stalled":false}', NULL, '{"ref":"refs/heads/verified","sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","problem":"","behind_since_ms":0,"stalled":false}');
INSERT INTO public.scopes VALUES ('app/main', 'api', '{"last_green":{"commit":{"sha":"afb3db4646060a6114c98d3c18f065ded91e97a9","author":"Test author","subject":"Change 5","committed_at_ms":1798915782000},"number":4,"generation":1,"cause":"search","at_ms":1798915782389},"broken":{"commit":{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000},"number":3,"generation":1,"cause":"head","at_ms":1798915782318},"withdrawn":"","green_generation":1,"lag_commits":3,"behind_since_ms":1798915782186,"red":true,"stalled":false}', '{"line":[{"sha":"18394489c30ff7930bf5b0f8fe2eeee54aa6c053","author":"Test author","subject":"Añadir \"it''s\"; $1 \\ {text}","committed_at_ms":1798915781000},{"sha":"64673d4ac0e2fa96a75d2ac8d0d0e21e2b43800b","author":"Test author","subject":"Change 3","committed_at_ms":1798915782000},{"sha":"a54f0d7ad8fb6094d00bf64d4416dcc49f9ec3c1","author":"Test author","subject":"Change 4","committed_at_ms":1798915782000},{"sha":"afb3db4646060a6114c98d3c18f065ded91e97a9","author":"Test author","subject":"Change 5","committed_at_ms":1798915782000},{"sha":"52dd88f69d0bd38bfa2d925f7a0ca054fc65c876","author":"Test author","subject":"Change 6","committed_at_ms":1798915782000},{"sha":"6d99ee371d85692f7db9542ee067c2cd28b7938b","author":"Test author","subject":"Change 7","committed_at_ms":1798915782000},{"sha":"18c05c1cd004e42c8e53f4fa08e6be01299018de","author":"Test author","subject":"Change 8","committed_at_ms":1798915782000}],"number":3,"generation":1,"trials":[[6,"failed",3],[3,"passed",4]],"try_first":null,"probe_number":5,"probe_place":4,"finding":null}', NULL);
SELECT pg_catalog.setval('public.outbox_id_seq', 19, true);
ALTER TABLE ONLY public.acceptances
    ADD CONSTRAINT acceptances_pkey PRIMARY KEY (queue, accepted_at_ms, request_id);
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (queue, revision, target);
ALTER TABLE ONLY public.build_logs
    ADD CONSTRAINT build_logs_pkey PRIMARY KEY (correlation_key, start_offset);
ALTER TABLE ONLY public.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (queue, number, "position");
ALTER TABLE ONLY public.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (queue, number, project);
ALTER TABLE ONLY public.live_requests
    ADD CONSTRAINT live_requests_pkey PRIMARY KEY (queue, number);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (node);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue);
ALTER TABLE ONLY public.request_log
    ADD CONSTRAINT request_log_pkey PRIMARY KEY (queue, number, timestamp_ms, event_id);
ALTER TABLE ONLY public.request_uris
    ADD CONSTRAINT request_uris_pkey PRIMARY KEY (queue, change_uri, number);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (queue, number);
ALTER TABLE ONLY public.scopes
    ADD CONSTRAINT scopes_pkey PRIMARY KEY (queue, project);
CREATE INDEX build_logs_by_age ON public.build_logs USING btree (started_at_ms);
CREATE INDEX outbox_by_queue ON public.outbox USING btree (destination, queue, id);
CREATE INDEX outbox_in_order ON public.outbox USING btree (destination, id);
