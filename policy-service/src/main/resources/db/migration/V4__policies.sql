create table policy_version (
  tenant       text        not null,
  digest       text        not null,
  published_at timestamptz not null,
  published_by text,
  record_index bigint      not null,
  primary key (tenant, digest)
);

-- A version's tar.gz. All of its slices commit together, and before the version does.
create table policy_slice (
  tenant text    not null,
  digest text    not null,
  slice  integer not null,
  bytes  bytea   not null,
  primary key (tenant, digest, slice)
);
alter table policy_slice alter bytes set storage external;

create table active_policy (
  tenant text primary key,
  digest text not null,
  foreign key (tenant, digest) references policy_version
);

-- Answers kept for an Idempotency-Key. A batch has one row for each item.
create table kept_answer (
  -- Both are MACs: of the caller with its key, and of the request.
  key          bytea       not null,
  item         integer     not null,
  request      bytea       not null,
  answer       bytea       not null,
  tenant       text        not null,
  record_index bigint      not null,
  expires_at   timestamptz not null,
  primary key (key, item)
);
create index kept_answer_expiry on kept_answer (expires_at);
