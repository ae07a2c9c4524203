# Prometheus alert rules for a site that is scraped as the job "accordion". See owning.md.
groups:
  - name: accordion
    rules:
      - alert: AccordionUnreachable
        expr: up{job="accordion"} == 0
        for: 2m
        annotations:
          summary: A web server does not answer.
      - alert: AccordionPartFailing
        expr: min by (part) (accordion_part_healthy) == 0
        for: 2m
        annotations:
          summary: "{{ $labels.part }} is away or full."
      - alert: AccordionErrors
        expr: >
          sum(rate(accordion_responses_total{status=~"5.."}[5m]))
          / sum(rate(accordion_responses_total[5m])) > 0.02
        for: 5m
        annotations:
          summary: Over 2% of requests fail.
      - alert: AccordionSlowMoves
        expr: >
          histogram_quantile(0.95, sum by (le)
          (rate(accordion_request_duration_seconds_bucket{route=~".*/(act|moves)/"}[5m]))) > 0.5
        for: 10m
        annotations:
          summary: One move in twenty takes over half a second.
      - alert: AccordionWorkerSilent
        expr: min by (worker) (accordion_worker_age_seconds) > 180
        for: 5m
        annotations:
          summary: "{{ $labels.worker }} has not answered for minutes."
      - alert: AccordionMailStuck
        expr: max(accordion_waiting_work{kind="mail"}) > 0
        for: 30m
        annotations:
          summary: Mail has been waiting for half an hour.
      - alert: AccordionFewDailies
        expr: min by (level) (accordion_scheduled_dailies) < 7
        for: 15m
        annotations:
          summary: "Fewer than seven days of {{ $labels.level }} are ready."
