create table logins (id text);
