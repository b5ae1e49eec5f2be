-- A dump of schema version 1. Never change it: every later version of agboss has to open it.
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.agboss_digest(text) RETURNS bytea
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    AS $_$ SELECT pg_catalog.sha256(pg_catalog.decode(pg_catalog.replace($1, E'\\', E'\\\\'), 'escape')) $_$;
CREATE TABLE public.agboss_executions (
    "position" bigint NOT NULL,
    thread bigint NOT NULL,
    started_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    earlier_turns bigint NOT NULL,
    lease_until double precision,
    wake_at double precision,
    is_cancel_requested smallint DEFAULT 0 NOT NULL,
    execution_id text NOT NULL,
    tenant_id text NOT NULL,
    owner text,
    workflow text NOT NULL,
    status text NOT NULL,
    token text,
    summary text
);
ALTER TABLE public.agboss_executions ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.agboss_executions_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.agboss_journal (
    execution bigint NOT NULL,
    number integer NOT NULL,
    entry text NOT NULL
);
CREATE TABLE public.agboss_ledger (
    nano_usd double precision,
    id text NOT NULL,
    tenant_id text NOT NULL,
    execution_id text NOT NULL,
    workflow text NOT NULL,
    day text NOT NULL COLLATE pg_catalog."C",
    caller text NOT NULL,
    model text NOT NULL
);
CREATE TABLE public.agboss_pauses (
    "position" bigint NOT NULL,
    execution bigint NOT NULL,
    expires_at double precision,
    pause_id text NOT NULL,
    tenant_id text NOT NULL,
    owner text,
    role text,
    decision text,
    ask text NOT NULL
);
ALTER TABLE public.agboss_pauses ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.agboss_pauses_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.agboss_receipts (
    id uuid NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.agboss_schema (
    version integer NOT NULL
);
CREATE TABLE public.agboss_threads (
    id bigint NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    turn_count bigint DEFAULT 0 NOT NULL,
    tenant_id text NOT NULL,
    thread_id text NOT NULL,
    owner text,
    active_execution_id text
);
ALTER TABLE public.agboss_threads ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.agboss_threads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.agboss_turns (
    thread bigint NOT NULL,
    number bigint NOT NULL,
    turn text NOT NULL
);
INSERT INTO public.agboss_executions OVERRIDING SYSTEM VALUE VALUES (1, 1, 1000, 2000, 0, NULL, NULL, 0, 'first', 'acme', 'ann', 'orders', 'finished', NULL, '{}');
INSERT INTO public.agboss_executions OVERRIDING SYSTEM VALUE VALUES (2, 1, 2100, 2200, 1, NULL, 9000, 0, 'second', 'acme', 'ann', 'orders', 'paused', NULL, '{"waits":"p"}');
INSERT INTO public.agboss_journal VALUES (1, 0, '{"kind":"first"}');
INSERT INTO public.agboss_journal VALUES (1, 1, '{"step":1}');
INSERT INTO public.agboss_journal VALUES (2, 0, '{"kind":"first"}');
INSERT INTO public.agboss_journal VALUES (2, 1, '{"text":"\u0000\ud800"}');
INSERT INTO public.agboss_ledger VALUES (1500, 'call', 'acme', 'first', 'orders', '2030-01-31', 'support', 'small');
INSERT INTO public.agboss_pauses OVERRIDING SYSTEM VALUE VALUES (1, 2, 9000, 'p', 'acme', 'ann', 'manager', NULL, '{"tool":"refund"}');
INSERT INTO public.agboss_schema VALUES (1);
INSERT INTO public.agboss_threads OVERRIDING SYSTEM VALUE VALUES (1, 2, 1000, 2100, 1, 'acme', 'café', 'ann', 'second');
INSERT INTO public.agboss_turns VALUES (1, 1, '{"said":"hi"}');
SELECT pg_catalog.setval('public.agboss_executions_position_seq', 2, true);
SELECT pg_catalog.setval('public.agboss_pauses_position_seq', 1, true);
SELECT pg_catalog.setval('public.agboss_threads_id_seq', 2, true);
ALTER TABLE ONLY public.agboss_executions
    ADD CONSTRAINT agboss_executions_execution_id_key UNIQUE (execution_id);
ALTER TABLE ONLY public.agboss_executions
    ADD CONSTRAINT agboss_executions_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.agboss_journal
    ADD CONSTRAINT agboss_journal_pkey PRIMARY KEY (execution, number);
ALTER TABLE ONLY public.agboss_pauses
    ADD CONSTRAINT agboss_pauses_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.agboss_receipts
    ADD CONSTRAINT agboss_receipts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.agboss_schema
    ADD CONSTRAINT agboss_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.agboss_threads
    ADD CONSTRAINT agboss_threads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.agboss_turns
    ADD CONSTRAINT agboss_turns_pkey PRIMARY KEY (thread, number);
CREATE INDEX agboss_executions_active ON public.agboss_executions USING btree ("position") WHERE (status = ANY (ARRAY['running'::text, 'paused'::text]));
CREATE INDEX agboss_executions_by_owner ON public.agboss_executions USING btree (tenant_id, public.agboss_digest(owner), "position");
CREATE INDEX agboss_executions_by_status ON public.agboss_executions USING btree (tenant_id, status, "position");
CREATE INDEX agboss_executions_by_tenant ON public.agboss_executions USING btree (tenant_id, "position");
CREATE INDEX agboss_executions_by_thread ON public.agboss_executions USING btree (thread, "position");
CREATE INDEX agboss_ledger_by_day ON public.agboss_ledger USING btree (day) INCLUDE (nano_usd);
CREATE UNIQUE INDEX agboss_ledger_by_id ON public.agboss_ledger USING btree (public.agboss_digest(id));
CREATE INDEX agboss_ledger_by_tenant ON public.agboss_ledger USING btree (tenant_id, day) INCLUDE (nano_usd);
CREATE UNIQUE INDEX agboss_pauses_by_id ON public.agboss_pauses USING btree (execution, public.agboss_digest(pause_id));
CREATE INDEX agboss_pauses_by_owner ON public.agboss_pauses USING btree (tenant_id, public.agboss_digest(owner), "position") WHERE (role IS NULL);
CREATE INDEX agboss_pauses_by_role ON public.agboss_pauses USING btree (tenant_id, public.agboss_digest(role), "position") WHERE (role IS NOT NULL);
CREATE UNIQUE INDEX agboss_threads_by_id ON public.agboss_threads USING btree (tenant_id, public.agboss_digest(thread_id));
CREATE INDEX agboss_threads_by_owner ON public.agboss_threads USING btree (tenant_id, public.agboss_digest(owner), "position");
CREATE INDEX agboss_threads_unowned ON public.agboss_threads USING btree (tenant_id, "position") WHERE (public.agboss_digest(owner) IS NULL);
ALTER TABLE ONLY public.agboss_executions
    ADD CONSTRAINT agboss_executions_thread_fkey FOREIGN KEY (thread) REFERENCES public.agboss_threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.agboss_journal
    ADD CONSTRAINT agboss_journal_execution_fkey FOREIGN KEY (execution) REFERENCES public.agboss_executions("position") ON DELETE CASCADE;
ALTER TABLE ONLY public.agboss_pauses
    ADD CONSTRAINT agboss_pauses_execution_fkey FOREIGN KEY (execution) REFERENCES public.agboss_executions("position") ON DELETE CASCADE;
ALTER TABLE ONLY public.agboss_turns
    ADD CONSTRAINT agboss_turns_thread_fkey FOREIGN KEY (thread) REFERENCES public.agboss_threads(id) ON DELETE CASCADE;
