<?xml version="1.0" encoding="UTF-8"?>
<!-- AppStream requires a domain in the id. The project has none, so this is a reserved one. -->
<component type="desktop-application">
  <id>org.example.slotscope</id>
  <name>Slotscope</name>
  <summary>Watch, reshard and fail over a Redis or Valkey cluster</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Slotscope draws the 16,384 hash slots of a cluster as a heatmap beside each shard's throughput and memory,
      and says what is wrong and why. Nothing is installed on the servers.
    </p>
    <p>
      It guides resharding, failover and growing or shrinking. Each change is a plan that is previewed, checked and
      verified, and can be rehearsed on a simulated copy of the cluster.
    </p>
  </description>
  <launchable type="desktop-id">slotscope.desktop</launchable>
  <provides>
    <binary>slotscope</binary>
    <binary>slotscope-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
