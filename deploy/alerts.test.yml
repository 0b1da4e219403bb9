# promtool test rules deploy/alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: a restart is not an outage
    interval: 1m
    input_series:
      - {series: 'up{job="secondread"}', values: 1 0 0 1 0x10}
    alert_rule_test:
      - {alertname: SecondReadDown, eval_time: 2m, exp_alerts: []}
      - alertname: SecondReadDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {job: secondread, severity: critical}
            exp_annotations: {summary: Second Read can't be scraped.}

  - name: quality alerts last until they are dismissed
    interval: 1m
    input_series:
      - {series: 'secondread_open_alerts{kind="citations",type="drop"}', values: 0 1 1 0}
      - {series: 'secondread_open_alerts{kind="summaries",type="critical"}', values: 0 2 2 0}
    alert_rule_test:
      - alertname: SecondReadQualityDropped
        eval_time: 1m
        exp_alerts:
          - exp_labels: {kind: citations, type: drop, severity: critical}
            exp_annotations:
              summary: A citations run is significantly worse than the one before. See the Overview.
      - alertname: SecondReadCriticalReports
        eval_time: 1m
        exp_alerts:
          - exp_labels: {kind: summaries, type: critical, severity: warning}
            exp_annotations: {summary: There are critical summaries reports. See the Overview.}
      - {alertname: SecondReadQualityDropped, eval_time: 3m, exp_alerts: []}
      - {alertname: SecondReadCriticalReports, eval_time: 3m, exp_alerts: []}

  - name: one failure in five alerts; one in twenty, or a deleted run, does not
    interval: 1m
    input_series:
      - {series: 'secondread_evaluations_total{judge="llm"}', values: 0+20x20}
      - {series: 'secondread_judge_failures_total{judge="llm"}', values: 0+4x20}
      - {series: 'secondread_evaluations_total{judge="local"}', values: 0+20x20}
      - {series: 'secondread_judge_failures_total{judge="local"}', values: 0+1x20}
      - {series: 'secondread_evaluations_total{judge="rules"}', values: 100x5 50x15}
      - {series: 'secondread_judge_failures_total{judge="rules"}', values: 40x5 20x15}
    alert_rule_test:
      - alertname: SecondReadJudgeFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {judge: llm, severity: warning}
            exp_annotations: {summary: The llm judge leaves more than one report in ten incomplete.}

  - name: a backlog of eight days is old, one of six is not
    interval: 1m
    input_series:
      - {series: 'secondread_backlog_oldest_seconds{kind="citations"}', values: 691200+60x70}
      - {series: 'secondread_backlog_oldest_seconds{kind="norms"}', values: 518400+60x70}
    alert_rule_test:
      - alertname: SecondReadBacklogOld
        eval_time: 65m
        exp_alerts:
          - exp_labels: {kind: citations, severity: warning}
            exp_annotations: {summary: Some citations items have waited more than a week for review.}

  - name: the webhook has a quarter of an hour to recover
    interval: 1m
    input_series:
      - {series: secondread_undelivered_alerts, values: 1x20}
    alert_rule_test:
      - {alertname: SecondReadWebhookFailing, eval_time: 10m, exp_alerts: []}
      - alertname: SecondReadWebhookFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The webhook doesn't take Second Read's alerts.}
