description: Replace the table people_by_city, but only if there are people to count
trigger: {every: 1h}
tasks:
  - run: routes/people-to-table.yaml
  - check: {query: select count(*) from people, expect: "> 0", message: the source is empty}
  - sql: |
      create table if not exists people_by_city (city text, people integer);
      delete from people_by_city;
      insert into people_by_city select city, count(*) from people group by city;
  - set: {query: select count(*) from people_by_city, into: cities}
  - log: people_by_city has ${cities} rows
on-failure:
  - log: "people_by_city is as it was: ${run_error}"
  # - notify: {dingtalk: "${env:DINGTALK_URL}", secret: "${env:DINGTALK_SECRET}"}
