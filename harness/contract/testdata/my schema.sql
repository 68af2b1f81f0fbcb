create table trips (id text, status text);
