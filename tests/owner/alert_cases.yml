# For `promtool test rules`.
rule_files: [../../docs/alerts.yml]
tests:
  - name: a healthy site raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="accordion"}', values: 1x40}
      - {series: 'accordion_part_healthy{part="redis"}', values: 1x40}
      - {series: 'accordion_responses_total{status="200"}', values: 0+100x40}
      - {series: 'accordion_responses_total{status="503"}', values: 0+1x40}
      - {series: 'accordion_request_duration_seconds_bucket{route="/g/act/",le="0.5"}', values: 0+99x40}
      - {series: 'accordion_request_duration_seconds_bucket{route="/g/act/",le="10.0"}', values: 0+100x40}
      - {series: 'accordion_request_duration_seconds_bucket{route="/g/act/",le="+Inf"}', values: 0+100x40}
      - {series: 'accordion_worker_age_seconds{worker="hints"}', values: 30x40}
      - {series: 'accordion_waiting_work{kind="mail"}', values: 0x40}
      - {series: 'accordion_scheduled_dailies{level="classic"}', values: 7x40}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 35m, exp_samples: []}
  - name: a failing site raises every alert
    interval: 1m
    input_series:
      - {series: 'up{job="accordion"}', values: 0x40}
      - {series: 'accordion_part_healthy{part="redis"}', values: 0x40}
      - {series: 'accordion_responses_total{status="200"}', values: 0+100x40}
      - {series: 'accordion_responses_total{status="503"}', values: 0+5x40}
      - {series: 'accordion_request_duration_seconds_bucket{route="/g/act/",le="0.5"}', values: 0+90x40}
      - {series: 'accordion_request_duration_seconds_bucket{route="/g/act/",le="10.0"}', values: 0+100x40}
      - {series: 'accordion_request_duration_seconds_bucket{route="/g/act/",le="+Inf"}', values: 0+100x40}
      - {series: 'accordion_worker_age_seconds{worker="hints"}', values: 0+60x40}
      - {series: 'accordion_waiting_work{kind="mail"}', values: 1x40}
      - {series: 'accordion_scheduled_dailies{level="classic"}', values: 6x40}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples: [{labels: "{}", value: 7}]
