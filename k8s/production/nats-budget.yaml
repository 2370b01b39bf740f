apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: nats }
spec:
  selector: { matchLabels: { component: nats } }
  maxUnavailable: 1
