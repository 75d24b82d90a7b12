"""Short articles on subjects that the term weights were not trained on."""

BEES = """Keeping bees
A colony of honey bees lives in a hive. The hive has a brood chamber at the bottom and a super above it.
The queen lays her eggs in the brood chamber, and the workers store the nectar in the super.
A queen excluder lies between them. The queen excluder lets the workers pass, but it stops the queen.
Most people begin with two hives, because a weak colony can then be given a frame from a strong one.
Each frame holds a sheet of wax, on which the bees build their comb. Old frames should be replaced.
The beekeeper opens the hive on a warm day and usually looks at every frame in the brood chamber.
Before that, the beekeeper lights the smoker. Smoke calms the bees, so keep the smoker near the hive.
The varroa mite is the worst pest of the honey bee. Varroa mites breed in the brood and weaken the larvae.
A beekeeper should count the varroa mites in August, and should treat the colony if there are many.
Another danger is colony collapse disorder (CCD), in which the workers suddenly leave the hive.
Nobody really knows the cause of CCD. Colony collapse disorder was first described some years ago.
In spring a crowded colony may swarm. The old queen leaves with the swarm, and a new queen takes over.
To prevent a swarm, give the colony another super, or move some frames of brood to an empty hive.
The honeybee visits many flowers for nectar and pollen.
The pollen feeds the larvae, and the nectar becomes honey.
When the comb is full, the bee-keeper takes off the queen excluder and carries the frames to the extractor.
The extractor spins the frames, so that the honey runs out of the comb. See hive_log.txt or call getHive 2024.
In autumn the hives are usually fed with syrup. People often say that a good colony needs little else.
"""

# Every sentence ends in a verb.
JAPANESE = """養蜂では、巣箱の中で蜜蜂を育てます。巣箱には巣枠を十枚入れます。
女王蜂は巣枠に卵を産みます。働き蜂は花粉を巣箱へ運びます。
春には巣箱を開けて、女王蜂を確認します。巣枠の汚れも確認します。
働き蜂が少ないときは、花粉の量を確認します。女王蜂がいない巣箱は、すぐに交換します。
秋には巣枠を遠心分離機に入れます。遠心分離機は蜂蜜を巣枠から取り出します。
遠心分離機を洗ってから、蜂蜜の色を確認します。冬には蜜蜂に蜂蜜を残します。
"""

CHINESE = """养蜂的人把蜜蜂放在蜂箱里。每个蜂箱都有一只蜂王。
蜂王在蜂箱的下面产卵，工蜂把花粉带回蜂箱。
春天我们应该检查蜂王，也应该看看花粉是不是很多。
如果工蜂太少，蜜蜂就不能得到很多花粉。我们可以给蜜蜂换一只新的蜂王。
"""
