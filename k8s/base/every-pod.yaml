# Merged into the four services and the migration.
apiVersion: apps/v1
kind: Deployment
metadata: { name: any }
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # A Service named starpost would otherwise set STARPOST_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: starpost
          image: starpost
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: secret-settings, optional: true }
          env:
            - name: STARPOST_DATABASE_URL
              valueFrom: { secretKeyRef: { name: starpost, key: database-url } }
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: starpost, key: nats-password } }
            - name: STARPOST_NATS_URL
              value: nats://starpost:$(NATS_PASSWORD)@nats:4222
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: tmp, mountPath: /tmp }]
      volumes: [{ name: tmp, emptyDir: {} }]
