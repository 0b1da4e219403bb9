global:
  scrape_interval: 1m
  evaluation_interval: 1m

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: secondread
    static_configs:
      - targets: ["127.0.0.1:8501"]
    # With sign-in on, /metrics needs an API token:
    # authorization:
    #   credentials_file: /etc/prometheus/secondread.token
