# Give each cluster a job whose name begins with "colonnade". Every node reports on the whole cluster, so rules about
# the cluster take one figure from all of a job's nodes.
groups:
  - name: colonnade-cluster
    rules:
      - alert: ColonnadeKeeperUnreachable
        expr: colonnade_keeper_reachable == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach the commit log, so its statements fail"
          action: Start the leader or mend etcd. If the leader is gone for good, run colonnade promote.
      - alert: ColonnadeRowsUnavailable
        expr: max by (job) (colonnade_segments{state="unavailable"}) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value }} segments have no copy on a node that is up"
          action: Start the nodes that colonnade node list shows as down.
      - alert: ColonnadeCopiesAtRisk
        expr: max by (job) (colonnade_segments{state="at_risk"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} segments have fewer copies than they should"
          action: Start the node that is down, or run colonnade node replace.
      - alert: ColonnadeNodesUnreachable
        expr: max by (job) (colonnade_nodes{state=~"down|lost"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Some nodes are down or lost, or cannot reach each other
          action: See colonnade node list, and the firewall between the nodes.
      - alert: ColonnadeEtcdMemberDown
        expr: max by (job) (colonnade_etcd_members{state="down"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} members of etcd do not answer"
          action: Mend them before etcd loses its majority.
      - alert: ColonnadeKeeperUnsteady
        expr: max by (job) (changes(colonnade_log_epoch[30m])) > 3
        labels: { severity: warning }
        annotations:
          summary: The leader has changed {{ $value }} times in half an hour
          action: Look for overloaded nodes, and for a slow disk or network under etcd.
      - alert: ColonnadeJobFailed
        expr: time() - max by (job) (colonnade_job_failure_timestamp_seconds) < 3600
        labels: { severity: warning }
        annotations:
          summary: A job has failed within the last hour
          action: colonnade job list gives the reason.
      - alert: ColonnadeJobStalled
        expr: >
          max by (job) (colonnade_jobs_running) > 0
          and max by (job) (changes(colonnade_job_remaining_bytes[5m])) == 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A job has copied nothing for half an hour
          action: colonnade job list says what it waits for.
      - alert: ColonnadeSubscriptionBehind
        expr: max by (job) (colonnade_subscription_lag_seconds) > 300
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A subscription is {{ $value | humanizeDuration }} behind
          action: sys.subscriptions names it, and gives its error.
      - alert: ColonnadeSubscriptionStopped
        expr: max by (job) (colonnade_subscriptions{state="stopped"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: A subscription has stopped on an error
          action: sys.subscriptions names it, and gives its error.
      - alert: ColonnadePublicationNearlyFull
        expr: max by (job) (colonnade_publication_pinned_ratio) > 0.8
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: A subscriber has left so much unread that writes to the published tables will soon be refused
          action: Mend or drop that subscription.

  - name: colonnade-node
    rules:
      - alert: ColonnadeNodeDown
        expr: up{job=~"colonnade.*"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"
          action: Run colonnade status on it. If it runs, see the target's error in Prometheus.
      - alert: ColonnadeStatementsFailing
        expr: >
          sum by (job, instance) (rate(colonnade_statements_total{outcome="failed"}[5m]))
          / sum by (job, instance) (rate(colonnade_statements_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the statements on {{ $labels.instance }} fail through no fault of theirs"
          action: Their errors name the node or the resource.
      - alert: ColonnadeCommitsSlow
        expr: histogram_quantile(0.9, rate(colonnade_commit_duration_seconds_bucket[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A tenth of the commits from {{ $labels.instance }} take over a second
          action: Look at the disks of the leader and its followers, or of etcd.
      - alert: ColonnadeQueriesWaiting
        expr: colonnade_queries_waiting > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Queries have been waiting for memory on {{ $labels.instance }}
          action: See sys.queries, or raise the setting memory.
      - alert: ColonnadeDiskNearlyFull
        expr: (colonnade_disk_free_bytes - colonnade_disk_reserve_bytes) / colonnade_disk_size_bytes < 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has less than a tenth of its disk left for rows"
          action: Make room, or add a shard and rebalance.
      - alert: ColonnadeConnectionsNearlyFull
        expr: colonnade_connections / colonnade_connections_limit > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} will soon refuse connections"
          action: Use a pool, or raise the setting max_connections.
      - alert: ColonnadeCertificateExpiring
        expr: colonnade_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.certificate }} certificate of {{ $labels.instance }} expires within two weeks
          action: Renew it, as docs/how-to/security.md says.
