apiVersion: apps/v1
kind: StatefulSet
metadata: { name: nats }
spec:
  replicas: 3
  # Time for a restarted node to catch up before the next one goes.
  minReadySeconds: 30
  template:
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { component: nats } }
      containers:
        - name: nats
          command: [nats-server, --config, /etc/nats/cluster.conf]
          env:
            - name: NODE
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            - name: ROUTE_PASSWORD
              valueFrom: { secretKeyRef: { name: starpost, key: nats-route-password } }
            - { name: NATS_ROUTE_PASSWORD, value: '"$(ROUTE_PASSWORD)"' }
            - name: NATS_ROUTES
              value: >-
                ["nats://route:$(ROUTE_PASSWORD)@nats-0.nats-nodes:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-1.nats-nodes:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-2.nats-nodes:6222"]
