<databaseChangeLog>
  <changeSet id="1"><sqlFile path="tables.sql"/></changeSet>
  <changeSet id="2" context="test"><sqlFile path="drop_1.sql"/></changeSet>
  <changeSet id="3">
    <preConditions onFail="MARK_RAN"><tableExists tableName="legacy"/></preConditions>
    <sqlFile path="drop_2.sql"/>
  </changeSet>
  <changeSet id="4">
    <preConditions onFail="MARK_RAN"><tableExists tableName="greenhouse_irrigation_controller_calibration_history_archive_by_3"/></preConditions>
    <sqlFile path="drop_3.sql"/>
  </changeSet>
  <changeSet id="5"><sqlFile path="twins.sql"/></changeSet>
</databaseChangeLog>
