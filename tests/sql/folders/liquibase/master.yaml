databaseChangeLog:
  - include: {file: db/more.xml}
#  - include: {file: a.sql}
  - includeAll:
      path: classpath:db/last/
