<databaseChangeLog>
<changeSet>
</databaseChangeLog>
