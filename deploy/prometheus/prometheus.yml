# Scrapes every node of one cluster, as a user that needs no privileges. See docs/how-to/monitoring.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: colonnade
    scheme: https
    tls_config:
      ca_file: colonnade-ca.pem
    basic_auth:
      username: prometheus
      password_file: colonnade-password
    static_configs:
      - targets: [node1.example:50001, node2.example:50001, node3.example:50001]
