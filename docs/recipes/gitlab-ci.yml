# Add to .gitlab-ci.yml. Set WEBMCP_IMAGE to an image with webmcptest, Chromium and what app.start needs.
webmcp-shard:
  stage: test
  image: $WEBMCP_IMAGE
  parallel: 3
  script:
    - webmcptest run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards]

webmcp-verdict:
  stage: test
  image: $WEBMCP_IMAGE
  needs: [webmcp-shard]
  when: always
  script:
    - webmcptest merge shards/* --out webmcp-results
  artifacts:
    when: always
    paths: [webmcp-results]
    reports:
      junit: webmcp-results/junit.xml
