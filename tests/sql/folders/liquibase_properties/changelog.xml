<databaseChangeLog>
  <property name="stem" value="short" dbms="oracle"/>
  <property name="stem" value="greenhouse_irrigation_controller_calibration_history_archive_by"/>
  <property name="stem" value="too_late"/>
  <property name="prefix" value="${stem}_" global="false"/>
  <include file="table.sql"/>
  <changeSet id="1" author="a">
    <createIndex tableName="t" indexName="${prefix}a"/>
    <createIndex tableName="t" indexName="${prefix}b"/>
  </changeSet>
</databaseChangeLog>
