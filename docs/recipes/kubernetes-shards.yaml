# IMAGE has webmcptest, Chromium and the app, with webmcp.yaml in its working directory.
# RUN is new each time, so that the results of an earlier run cannot stand in for a lost shard.
apiVersion: batch/v1
kind: Job
metadata:
  name: webmcp-${RUN}
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 3
  backoffLimitPerIndex: 0 # a retry would hide a flaky case
  activeDeadlineSeconds: 1800
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: shard
          image: ${IMAGE}
          command: [sh, -c]
          args:
            - |
              shard=$(( JOB_COMPLETION_INDEX + 1 ))
              exec webmcptest run --shard "$shard/3" --out "/results/shards/$shard"
          resources:
            requests: {cpu: "2", memory: 2Gi}
          volumeMounts:
            - {name: results, mountPath: /results, subPath: "${RUN}"}
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: webmcp-results} # ReadWriteMany
        - name: shared-memory
          emptyDir: {medium: Memory}
