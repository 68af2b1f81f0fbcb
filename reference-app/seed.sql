-- The demo passwords are public, and tests sign in constantly, so these bcrypt hashes
-- have the lowest cost (4). A real app uses 10 or more.
insert into users (id, email, name, role, password_hash) values
  ('traveler', 'traveler@example.test', 'Demo Traveler', 'traveler',
   '$2a$04$yD.ifOz05kVeBdOCnym.HuR4p6rt03j6eO/JwfDbHk/.PQGVeBuE2'),
  ('second-traveler', 'second-traveler@example.test', 'Second Traveler', 'traveler',
   '$2a$04$wW.xQUpDfV1i.IluobWBpu9/Jjf.j72yIWKHX8zi02tlPjqoTHOW6'),
  ('observer', 'observer@example.test', 'Demo Observer', 'observer',
   '$2a$04$rC795qONnenI7LlD7wQEh.L67rbD.cvldwbk7zKpdXnR9/T8F6/ty')
on conflict do nothing;

insert into policies (domain, version) values
  ('trips', 'demo-policy-v1'),
  ('events', 'demo-event-policy-v1')
on conflict do nothing;

insert into trips (id, owner, last_change, destination, departure_date, return_date, purpose) values
  ('00000000-0000-7000-8000-000000000001', 'traveler', '00000000-0000-7000-8000-000000000001',
   'SEA', '2026-11-09', '2026-11-11', 'Quarterly planning with the platform team')
on conflict do nothing;

insert into events (id, owner, last_change, title, start_date, end_date, time_zone) values
  ('00000000-0000-7000-8000-000000000002', 'traveler', '00000000-0000-7000-8000-000000000002',
   'Roadmap kickoff', '2026-12-02', '2026-12-02', 'America/New_York')
on conflict do nothing;
