# The patrol game as GDScript coroutines. Prints var.score.
# godot3-server -s patrol.gd TICKS
extends SceneTree

var tick = 0
var score = 0

func patrol(beat):
	var at = Vector3(2 * beat, 0, 0)
	var facing = Vector3.BACK
	var laps = 0
	while true:
		for leg in [[Vector3(30, 0, 20), 30], [Vector3(30, 0, -20), 42]]:
			var from = at
			facing = (leg[0] - from).normalized()
			for k in range(1, leg[1] + 1):
				yield()
				at = from.linear_interpolate(leg[0], float(k) / leg[1])
			if leg[1] == 30:
				for _k in range(10):
					yield()
				while (tick + beat) % 16 != 0:
					yield()
		laps += 1
		score = (score * 3 + laps + beat) % 1000003
		yield()

func _init():
	var runs = []
	tick = 1
	for beat in range(32):
		runs.append(patrol(beat))
	for t in range(2, int(OS.get_cmdline_args()[-1]) + 1):
		tick = t
		for i in range(32):
			runs[i] = runs[i].resume()
	print(score)
	quit()
