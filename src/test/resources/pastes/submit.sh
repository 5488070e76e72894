#!/usr/bin/env bash
set -euo pipefail
LAKE=3.2.0
PACKAGES="org.example:lake_2.12:${LAKE},driver:driver:42.7"

if [ -n "${1:-}" ]; then
  "$SPARK_HOME/bin/spark-submit" \
    --master k8s://https://cluster.example.com:6443 \
    --conf spark.kubernetes.container.image=registry.example.com/spark:3.5.5 \
    --packages "$PACKAGES" \
    --exclude-packages org.example:logging \
    --class com.acme.Main \
    job.jar "$1"
fi
