# promtool test rules docker/prometheus/rules_test.yml
rule_files: [rules.yml]
evaluation_interval: 30s

tests:
  - name: a pool that stays capped fires, and one that is capped now and then does not
    interval: 1m
    input_series:
      - series: volley_pool_verdicts{instance="a", pool="player_bullets", verdict="capped"}
        values: 0 3x9
      - series: volley_pool_verdicts{instance="a", pool="chains", verdict="capped"}
        values: 1 1 1 0 1 1 1 0 1 1
      - series: volley_pool_verdicts{instance="a", pool="hit_sets", verdict="healthy"}
        values: 1x9
    alert_rule_test:
      - {alertname: VolleyPoolCapped, eval_time: 5m, exp_alerts: []}
      - alertname: VolleyPoolCapped
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: info, instance: a, pool: player_bullets, verdict: capped}
            exp_annotations:
              summary: player_bullets on a keeps refusing takes
              description: The inspector names the cap to raise.

  - name: a leak fires after a minute, and ends with the leak
    interval: 1m
    input_series:
      - series: volley_pool_verdicts{instance="a", pool="enemy:grunt", verdict="leaking"}
        values: 0 1 1 1 0
    alert_rule_test:
      - {alertname: VolleyPoolLeaking, eval_time: 1m, exp_alerts: []}
      - alertname: VolleyPoolLeaking
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, pool: "enemy:grunt", verdict: leaking}
            exp_annotations:
              summary: enemy:grunt on a only grows
              description: The inspector names the room and the setting to change.
      - {alertname: VolleyPoolLeaking, eval_time: 4m, exp_alerts: []}

  - name: a tenth of the ticks being late fires, and a hundredth does not
    interval: 10s
    input_series:
      - {series: 'volley_ticks_total{instance="slow"}', values: 0+600x30}
      - {series: 'volley_ticks_late_total{instance="slow"}', values: 0+60x30}
      - {series: 'volley_ticks_total{instance="fine"}', values: 0+600x30}
      - {series: 'volley_ticks_late_total{instance="fine"}', values: 0+6x30}
    alert_rule_test:
      - {alertname: VolleyTicksLate, eval_time: 2m, exp_alerts: []}
      - alertname: VolleyTicksLate
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, instance: slow}
            exp_annotations:
              summary: 10% of the ticks on slow are late
              description: Add workers, CPU or servers. A worker takes no joins once 20% are late.

  - name: a slowed room, a waiting result and a lack of memory fire, and brief waits do not
    interval: 30s
    input_series:
      - {series: 'volley_rooms_slowed{instance="a"}', values: 0 1 0 1 1 1}
      - {series: 'volley_results_waiting{instance="a"}', values: 0 1 0 1 1 1}
      - {series: 'volley_memory_refusals_total{instance="a"}', values: 3 3 3 3 3 3}
      - {series: 'volley_memory_endings_total{instance="a"}', values: 0 0 0 0 1 1}
    alert_rule_test:
      - {alertname: VolleyRoomSlowed, eval_time: 1m, exp_alerts: []}
      - {alertname: VolleyResultsWaiting, eval_time: 1m, exp_alerts: []}
      - {alertname: VolleyShortOfMemory, eval_time: 1m, exp_alerts: []}
      - alertname: VolleyRoomSlowed
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A room on a needs more time than its worker has
              description: The inspector names it, and shows its scripts' part.
      - alertname: VolleyResultsWaiting
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: The disk of a does not take results
              description: The log says why. Mend the disk before you stop the server.
      - alertname: VolleyShortOfMemory
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a refuses or ends rooms for lack of memory}

  - name: reports that keep failing fire, and a busy queue that moves does not
    interval: 1m
    input_series:
      - {series: 'volley_reports_waiting{instance="down"}', values: 1+10x10}
      - {series: 'volley_report_failures_total{instance="down"}', values: 0+4x10}
      - {series: 'volley_reports_waiting{instance="busy"}', values: 3x10}
      - {series: 'volley_report_failures_total{instance="busy"}', values: 0x10}
      - {series: 'volley_reports_waiting{instance="slow"}', values: 4000+500x10}
      - {series: 'volley_report_failures_total{instance="slow"}', values: 0x10}
    alert_rule_test:
      - {alertname: VolleyReportsWaiting, eval_time: 1m, exp_alerts: []}
      - alertname: VolleyReportsWaiting
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, instance: down}
            exp_annotations:
              summary: The backend does not take the reports of down
              description: &kept The log says why. They are kept, and at 10,000 no new player is taken.
          - exp_labels: {severity: critical, instance: slow}
            exp_annotations:
              summary: The backend does not take the reports of slow
              description: *kept

  - name: one refused report fires
    interval: 1m
    input_series:
      - {series: 'volley_reports_refused_total{instance="a"}', values: 0 0 1}
      - {series: 'volley_reports_lost_total{instance="a"}', values: 0 0 0}
    alert_rule_test:
      - {alertname: VolleyReportsRefusedOrLost, eval_time: 1m, exp_alerts: []}
      - alertname: VolleyReportsRefusedOrLost
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Reports of a will not reach the backend
              description: The log names them. Those that it refused are in refused/, under --results.

  - name: a server that does not answer fires
    interval: 1m
    input_series:
      - {series: 'up{job="volley", instance="a"}', values: 1 0 0}
      - {series: 'up{job="other", instance="b"}', values: 0 0 0}
    alert_rule_test:
      - {alertname: VolleyDown, eval_time: 1m, exp_alerts: []}
      - alertname: VolleyDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: volley, instance: a}
            exp_annotations: {summary: a does not answer}
