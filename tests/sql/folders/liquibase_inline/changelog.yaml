databaseChangeLog:
  - changeSet:
      id: 1
      changes:
        - createIndex: {tableName: t, indexName: greenhouse_irrigation_controller_calibration_history_archive_by_a}
  - include: {file: more.json}
