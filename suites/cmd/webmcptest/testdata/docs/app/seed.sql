insert into logins values ('one');
