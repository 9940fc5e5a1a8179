# Alerts for Prometheus. Name this file under `rule_files`.
# Both a station and the pit may report one table, so each rule gives one alert for each table.
groups:
  - name: tablectl
    rules:
      - alert: TablectlNotAnswering
        expr: up{job=~"tablectl.*"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} serves no metrics."
      - alert: BrokerOutOfReach
        expr: tablectl_broker_connected == 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot reach its broker."
      - alert: TableDown
        expr: max by (table) (tablectl_table_up) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.table }} is offline or silent."
      - alert: JournalFailed
        expr: min by (table) (tablectl_device_ok{device="journal"}) == 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.table }} cannot record its rolls."
      - alert: DeviceFault
        expr: min by (table, device) (tablectl_device_ok{device!="journal"}) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.table }} has a fault in its {{ $labels.device }}."
      - alert: SensorMisreads
        # One is as likely to be a slip of the crew's finger.
        expr: max by (table) (increase(tablectl_readings_total{score="misread"}[1h])) > 1.5
        labels: { severity: warning }
        annotations:
          summary: "The crew of {{ $labels.table }} has overruled sure readings in the last hour."
      - alert: TableSlow
        expr: >
          max by (table) (histogram_quantile(0.99, rate(tablectl_command_seconds_bucket[15m])))
          > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.table }} is slow to record, as a failing card would be."
      - alert: TableHot
        # A Pi begins to slow itself down at 80 degrees.
        expr: max by (table) (tablectl_temperature_celsius) >= 80
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.table }} is overheating."
      - alert: TableUnarchived
        expr: max by (table) (tablectl_unarchived_seconds) > 60
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.table }} has rolls that no archive has."
      - alert: ArchiveBehind
        expr: tablectl_archive_lag_seconds > 60
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The archive is behind {{ $labels.table }}."
      - alert: ArchiveAlarm
        expr: tablectl_archive_alarms > 0
        labels: { severity: critical }
        annotations:
          summary: "The copy of {{ $labels.table }} needs a person: see the pit, or the archive's log."
      - alert: PostgresDown
        expr: tablectl_archive_postgres_up == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The archive cannot fill PostgreSQL."
