# Apply once the shards have ended, with the same RUN and IMAGE. This Job's status is the verdict.
apiVersion: batch/v1
kind: Job
metadata:
  name: webmcp-${RUN}-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: merge
          image: ${IMAGE}
          command: [sh, -c]
          args:
            - exec webmcptest merge /results/shards/* --out /results/merged
          volumeMounts:
            - {name: results, mountPath: /results, subPath: "${RUN}"}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: webmcp-results}
