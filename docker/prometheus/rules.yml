# None of these needs the series of each session. rules_test.yml has their tests.
groups:
  - name: volley
    rules:
      - alert: VolleyPoolCapped
        expr: volley_pool_verdicts{verdict="capped"} > 0
        for: 5m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.pool }} on {{ $labels.instance }} keeps refusing takes"
          description: The inspector names the cap to raise.

      - alert: VolleyPoolLeaking
        expr: volley_pool_verdicts{verdict="leaking"} > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pool }} on {{ $labels.instance }} only grows"
          description: The inspector names the room and the setting to change.

      - alert: VolleyTicksLate
        expr: rate(volley_ticks_late_total[1m]) / rate(volley_ticks_total[1m]) > 0.05
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the ticks on {{ $labels.instance }} are late"
          description: Add workers, CPU or servers. A worker takes no joins once 20% are late.

      - alert: VolleyRoomSlowed
        expr: volley_rooms_slowed > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A room on {{ $labels.instance }} needs more time than its worker has"
          description: The inspector names it, and shows its scripts' part.

      - alert: VolleyShortOfMemory
        expr: increase(volley_memory_refusals_total[5m]) + increase(volley_memory_endings_total[5m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refuses or ends rooms for lack of memory"

      - alert: VolleyResultsWaiting
        expr: volley_results_waiting > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The disk of {{ $labels.instance }} does not take results"
          description: The log says why. Mend the disk before you stop the server.

      - alert: VolleyReportsWaiting
        expr: >-
          min_over_time(volley_reports_waiting[5m]) > 0
          and increase(volley_report_failures_total[5m]) > 0
          or volley_reports_waiting > 5000
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The backend does not take the reports of {{ $labels.instance }}"
          description: The log says why. They are kept, and at 10,000 no new player is taken.

      - alert: VolleyReportsRefusedOrLost
        expr: increase(volley_reports_refused_total[1h]) + increase(volley_reports_lost_total[1h]) > 0
        labels: {severity: critical}
        annotations:
          summary: "Reports of {{ $labels.instance }} will not reach the backend"
          description: The log names them. Those that it refused are in refused/, under --results.

      - alert: VolleyDown
        expr: up{job="volley"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer"
