float scale(float value)
{
	return /* größe */ valeu * 2.0f;
}
