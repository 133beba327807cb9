create table run (
  ref          uuid   primary key,
  tenant       text   not null,
  id           text   not null,
  owner        uuid   not null,
  -- Rises with each change. A check commits only against the version that it was evaluated on.
  version      bigint not null,
  facts        bytea  not null,
  record_index bigint not null,
  unique (tenant, id)
) with (fillfactor = 70);
