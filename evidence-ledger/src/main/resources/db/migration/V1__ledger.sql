-- One row for each log: its head. Whoever appends locks this row first.
create table log (
  id            integer generated always as identity primary key,
  tenant        text   not null unique,
  origin        text   not null unique,
  size          bigint not null,
  frontier      bytea  not null,
  last_hash     bytea  not null,
  control_index bigint not null,
  control_hash  bytea  not null,
  time_ns       bigint not null,
  -- Over the whole head, under a key that the database never sees.
  mac           bytea  not null
) with (fillfactor = 10);

-- The leaves. The header is stored as it was hashed; the other columns only help to find it.
-- No foreign key to log: checking one would lock the head row again for every record.
create table record (
  log     integer not null,
  index   bigint  not null,
  time_ns bigint  not null,
  run_seq bigint,
  run     uuid,
  control boolean not null,
  type    text    not null,
  hash    bytea   not null,
  header  bytea   not null,
  primary key (log, index)
);
create index record_of_run on record (log, run, index) where run is not null;
create index record_of_control on record (log, index) where control;

-- The erasable half of each record, and the terms that find it.
create table record_body (
  log          integer not null,
  index        bigint  not null,
  terms        uuid[]  not null,
  content_salt bytea,
  facts_salt   bytea,
  content      bytea,
  facts        bytea,
  primary key (log, index)
);
-- Every search reads the whole pending list, so it is kept short (in kB).
create index record_body_terms on record_body using gin (terms) with (gin_pending_list_limit = 128);

-- The hashes of tile levels 1 and up. Level 0 is record.hash.
create table tree_hash (
  log      integer  not null,
  level    smallint not null,
  position bigint   not null,
  hash     bytea    not null,
  primary key (log, level, position)
);

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception '% on % is refused: the log is append-only', tg_op, tg_table_name
    using errcode = 'insufficient_privilege';
end
$$;

create trigger append_only before update or delete or truncate on record
  for each statement execute function refuse_change();
create trigger append_only before update or delete or truncate on tree_hash
  for each statement execute function refuse_change();
create trigger append_only before delete or truncate on log
  for each statement execute function refuse_change();
