-- On a server, this runs.
create table lights (stop boolean, go boolean);
select stop,
    go
from lights;
