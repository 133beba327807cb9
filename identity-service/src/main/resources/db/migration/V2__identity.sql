create table tenant (
  name       text        primary key,
  created_at timestamptz not null
);

-- Several keys can share a caller. Record headers know it only by its random ref.
create table caller (
  tenant text not null references tenant,
  name   text not null,
  kind   text not null,
  ref    uuid not null unique,
  primary key (tenant, name)
);

create table api_key (
  id           text        primary key,
  tenant       text        not null,
  name         text        not null,
  kind         text        not null,
  caller_ref   uuid        not null references caller (ref),
  roles        text[]      not null,
  groups       text[]      not null,
  run_id       text,
  -- SHA-256 of the key, which holds 256 random bits and so needs no slow hash.
  hash         bytea       not null,
  -- Null for the first-start key.
  issued_by    text        references api_key,
  created_at   timestamptz not null,
  expires_at   timestamptz,
  revoked_at   timestamptz,
  record_index bigint      not null,
  unique (tenant, record_index)
);
