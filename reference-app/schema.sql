-- One schema for PostgreSQL and SQLite. Dates are ISO text, and empty until chosen.
-- A record's id and last_change are version 7 UUIDs, which sort in the order they
-- were made even when the app's clock is pinned.

create table if not exists users (
  id            text primary key,
  email         text not null unique,
  name          text not null,
  role          text not null check (role in ('traveler', 'observer')),
  password_hash text not null
);

create table if not exists logins (
  token_hash text primary key,
  user_id    text not null references users (id),
  csrf_token text not null,
  expires_at bigint not null
);
create index if not exists logins_by_expiry on logins (expires_at);

create table if not exists policies (
  domain  text primary key,
  version text not null
);

create table if not exists trips (
  id             text primary key,
  owner          text not null references users (id),
  revision       integer not null default 1,
  status         text not null default 'draft' check (status in ('draft', 'submitted')),
  last_change    text not null,
  origin         text not null default 'SFO',
  destination    text not null default '',
  departure_date text not null default '',
  return_date    text not null default '',
  cabin          text not null default 'economy',
  travelers      integer not null default 1,
  purpose        text not null default ''
);
create index if not exists trips_by_owner on trips (owner, id);
create index if not exists trip_drafts_by_owner on trips (owner, last_change) where status = 'draft';
create index if not exists trip_drafts on trips (last_change) where status = 'draft';

create table if not exists events (
  id             text primary key,
  owner          text not null references users (id),
  revision       integer not null default 1,
  status         text not null default 'draft' check (status in ('draft', 'submitted')),
  last_change    text not null,
  title          text not null default '',
  start_date     text not null default '',
  end_date       text not null default '',
  time_zone      text not null default 'UTC',
  location_mode  text not null default 'online',
  location_label text not null default '',
  notes          text not null default ''
);
create index if not exists events_by_owner on events (owner, id);
create index if not exists event_drafts_by_owner on events (owner, last_change) where status = 'draft';
create index if not exists event_drafts on events (last_change) where status = 'draft';

create table if not exists trip_submissions (
  trip_id        text primary key references trips (id),
  revision       integer not null,
  policy_version text not null,
  submitted_by   text not null references users (id),
  submitted_at   text not null
);

create table if not exists event_submissions (
  event_id       text primary key references events (id),
  revision       integer not null,
  policy_version text not null,
  submitted_by   text not null references users (id),
  submitted_at   text not null
);

create table if not exists receipts (
  domain      text not null,
  record_id   text not null,
  command_id  text not null,
  fingerprint text not null,
  revision    integer not null,
  primary key (domain, record_id, command_id)
);
