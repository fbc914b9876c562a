<databaseChangeLog>
  <changeSet id="1"><comment>No rollback needed</comment><sqlFile path="t.sql"/></changeSet>
  <changeSet id="2"><sqlFile path="drop.sql"/><sqlFile path="t.sql"/><sqlFile path="drop.sql"/></changeSet>
  <changeSet id="3" ignore="true"><sqlFile path="ignored.sql"/></changeSet>
  <changeSet id="4" dbms="mysql, oracle"><sqlFile path="other.sql"/></changeSet>
  <changeSet id="5" dbms="!h2"><sqlFile path="slash.sql" endDelimiter="\n/"/></changeSet>
  <changeSet id="6"><insert tableName="t"><column name="a" value="1"/></insert></changeSet>
  <include file="changelog.xml"/>
</databaseChangeLog>
