<databaseChangeLog><!-- <include file="a.sql"/>
--><changeSet><sqlFile path="z.sql"/>
<rollback><sqlFile path="a.sql"/></rollback><sqlFile path="y.sql"/></changeSet></databaseChangeLog>
