# Until this has run, new pods refuse the schema and are restarted.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  labels: { tier: migration }
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it makes way for the next one.
  ttlSecondsAfterFinished: 300
  template:
    metadata: { labels: { component: migrate, tier: migration } }
    spec:
      restartPolicy: OnFailure
      containers:
        - name: starpost
          args: [migrate]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { cpu: "1", memory: 1Gi }
