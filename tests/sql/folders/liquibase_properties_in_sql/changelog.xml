<databaseChangeLog>
  <property name="stem" value="short" context="test"/>
  <property file="names.properties"/>
  <changeSet id="1"><sqlFile path="tables.sql"/></changeSet>
</databaseChangeLog>
