-- What a root run shares with its children and continuations.
create table run_family (
  root    uuid    primary key,
  -- Rises with each change. A check commits only against the version that it was evaluated on.
  version bigint  not null,
  size    integer not null,
  agent   text,
  facts   bytea   not null
) with (fillfactor = 70);

create table run (
  ref          uuid        primary key,
  tenant       text        not null,
  id           text        not null,
  root         uuid        not null,
  root_id      text        not null,
  parent       uuid,
  continues    uuid,
  -- Every run that this one descends from or continues.
  lineage      uuid[]      not null,
  owner        uuid        not null,
  owner_name   text        not null,
  opening      bytea       not null,
  workflow     text,
  variant      text,
  deadline     timestamptz,
  opened_at    timestamptz not null,
  record_index bigint      not null,
  -- The run was in use at this time or later. Only the sweep moves it, so a check need not.
  active_at    timestamptz not null,
  outcome      text,
  closed_at    timestamptz,
  seal_index   bigint,
  seal_hash    bytea,
  unique (tenant, id),
  unique (tenant, record_index)
);
create index run_of_family on run (root);
create index run_of_parent on run (parent) where parent is not null;
create unique index run_continued_once on run (continues) where continues is not null;
create index run_idle on run (active_at) where outcome is null;
create index run_deadline on run (deadline) where outcome is null and deadline is not null;

-- An allowed action without a result, and what is reserved for it. Deleting the row settles it.
create table open_action (
  tenant       text        not null,
  record_index bigint      not null,
  record_hash  bytea       not null,
  run          uuid        not null,
  caller       text        not null,
  agent        text,
  -- As a JSON string, since a name may hold what text cannot.
  action       text        not null,
  allowed_at   timestamptz not null,
  tokens       bigint      not null,
  amount       numeric,
  currency     text,
  deferred     boolean     not null,
  primary key (tenant, record_index)
);
create index open_action_of_run on open_action (run);

-- The events of each run by their ids, so that a repeat counts once.
create table run_event (
  run          uuid   not null,
  id           text   not null,
  -- A MAC of the event as it was sent.
  digest       bytea  not null,
  flags        text[] not null,
  record_index bigint not null,
  record_hash  bytea  not null,
  primary key (run, id)
);

create table budget (
  tenant       text   not null,
  -- Empty for the tenant's own.
  agent        text   not null,
  period       text   not null,
  limits       bytea  not null,
  record_index bigint not null,
  primary key (tenant, agent, period)
);

-- What each tenant and agent has spent or reserved on each day, whether or not it has a budget.
create table budget_use (
  -- A MAC of the tenant, or of the tenant and the agent.
  account  bytea   not null,
  day      date    not null,
  -- "steps", "tokens" or a currency.
  unit     text    not null,
  amount   numeric not null,
  primary key (account, day, unit)
) with (fillfactor = 50);
create index budget_use_day on budget_use (day);

create table halt (
  id           text        primary key,
  tenant       text        not null,
  scope        text        not null,
  -- Empty for the tenant.
  target       text        not null,
  run          uuid,
  reason       text        not null,
  halted_by    text        not null,
  halted_at    timestamptz not null,
  record_index bigint      not null,
  record_hash  bytea       not null,
  lifted_by    text,
  lifted_at    timestamptz
);
create unique index halt_in_force on halt (tenant, scope, target) where lifted_at is null;
