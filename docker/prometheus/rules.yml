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

      - alert: VolleyDown
        expr: up{job="volley"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer"
