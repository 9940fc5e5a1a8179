rule_files: [../../systemd/prometheus/alerts.yml]
tests:
  # A table that is well raises nothing, though one roll was keyed over a reading.
  - interval: 1m
    input_series:
      - { series: 'up{job="tablectl"}', values: 1x60 }
      - { series: "tablectl_broker_connected", values: 1x60 }
      - { series: 'tablectl_table_up{table="t1"}', values: 1x30 0 1x29 }
      - { series: 'tablectl_device_ok{table="t1",device="journal"}', values: 1x60 }
      - { series: 'tablectl_readings_total{table="t1",score="misread"}', values: 0x30 1x30 }
      - { series: 'tablectl_command_seconds_bucket{table="t1",le="0.1"}', values: 0+5x60 }
      - { series: 'tablectl_command_seconds_bucket{table="t1",le="+Inf"}', values: 0+5x60 }
      - { series: 'tablectl_temperature_celsius{table="t1"}', values: 70x60 }
      - { series: 'tablectl_unarchived_seconds{table="t1"}', values: 1x60 }
      - { series: 'tablectl_archive_lag_seconds{table="t1"}', values: 1x60 }
      - { series: 'tablectl_archive_alarms{table="t1"}', values: 0x60 }
      - { series: "tablectl_archive_postgres_up", values: 1x60 }
    promql_expr_test:
      - { expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 60m, exp_samples: [] }
  # Everything is wrong, and a table that two servers report raises each alert once.
  - interval: 1m
    input_series:
      - { series: 'up{job="tablectl"}', values: 0x60 }
      - { series: "tablectl_broker_connected", values: 0x60 }
      - { series: 'tablectl_table_up{table="t2",instance="pit"}', values: 0x60 }
      - { series: 'tablectl_table_up{table="t2",instance="stick"}', values: 0x60 }
      - { series: 'tablectl_device_ok{table="t1",device="journal"}', values: 0x60 }
      - { series: 'tablectl_device_ok{table="t1",device="disk"}', values: 0x60 }
      - { series: 'tablectl_readings_total{table="t1",score="misread"}', values: 0x30 2x30 }
      - { series: 'tablectl_command_seconds_bucket{table="t1",le="0.25"}', values: 0+4x60 }
      - { series: 'tablectl_command_seconds_bucket{table="t1",le="1.0"}', values: 0+5x60 }
      - { series: 'tablectl_command_seconds_bucket{table="t1",le="+Inf"}', values: 0+5x60 }
      - { series: 'tablectl_temperature_celsius{table="t1"}', values: 82x60 }
      - { series: 'tablectl_unarchived_seconds{table="t1"}', values: 0+60x60 }
      - { series: 'tablectl_archive_lag_seconds{table="t1"}', values: 0+60x60 }
      - { series: 'tablectl_archive_alarms{table="t1"}', values: 1x60 }
      - { series: "tablectl_archive_postgres_up", values: 0x60 }
    promql_expr_test:
      - expr: 'count(ALERTS{alertstate="firing"})'
        eval_time: 60m
        exp_samples: [{ labels: "{}", value: 12 }]
      - expr: 'count(count by (alertname) (ALERTS{alertstate="firing"}))'
        eval_time: 60m
        exp_samples: [{ labels: "{}", value: 12 }]
