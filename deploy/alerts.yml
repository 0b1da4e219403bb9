groups:
  - name: secondread
    rules:
      - alert: SecondReadDown
        expr: up{job="secondread"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Second Read can't be scraped.

      # The application decides what is significant: it can pair subjects, which a query on means can't.
      - alert: SecondReadQualityDropped
        expr: secondread_open_alerts{type="drop"} > 0
        labels: {severity: critical}
        annotations:
          summary: A {{ $labels.kind }} run is significantly worse than the one before. See the Overview.

      - alert: SecondReadCriticalReports
        expr: secondread_open_alerts{type="critical"} > 0
        labels: {severity: warning}
        annotations:
          summary: There are critical {{ $labels.kind }} reports. See the Overview.

      # delta, since deleting a run lowers the counters, and increase would take that for a burst.
      - alert: SecondReadJudgeFailing
        expr: >
          delta(secondread_judge_failures_total[30m])
          / (delta(secondread_evaluations_total[30m]) > 0) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.judge }} judge leaves more than one report in ten incomplete.

      - alert: SecondReadBacklogOld
        expr: secondread_backlog_oldest_seconds > 7 * 24 * 3600
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Some {{ $labels.kind }} items have waited more than a week for review.

      - alert: SecondReadWebhookFailing
        expr: secondread_undelivered_alerts > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The webhook doesn't take Second Read's alerts.
